-- The working directory, command lines, and running programs.

local files = require("kernel.hardware").files
local processes = require("kernel.processes")
local filesystem = require("filesystem")

local shell = {}
local aliases = {}

---@return string
function shell.getWorkingDirectory()
  return processes.current.data.vars.PWD or "/"
end

---The path from the disk's root. Unlike `resolve` it keeps any `..`, so one that leads out of the
---disk finds nothing.
---@param path string
---@return string
function shell.absolute(path)
  return path:sub(1, 1) == "/" and path or shell.getWorkingDirectory() .. "/" .. path
end

---@param path string
---@return true? ok
---@return string? problem
function shell.setWorkingDirectory(path)
  if not filesystem.isDirectory(shell.absolute(path)) then
    return nil, "not a directory"
  end
  processes.current.data.vars.PWD = filesystem.canonical(shell.absolute(path))
  return true
end

---@return string folders set apart by colons
function shell.getPath()
  return processes.current.data.vars.PATH or "/bin:/usr/bin:/home/bin:."
end

---@param folders string
function shell.setPath(folders)
  processes.current.data.vars.PATH = folders
end

local function findProgram(name, extension, look)
  for folder in (name:find("/") and "." or shell.getPath()):gmatch("[^:]+") do
    local path = shell.absolute(folder == "." and name or folder .. "/" .. name)
    for _, candidate in ipairs({ path, path .. "." .. extension }) do
      look(candidate)
      if files.size(candidate) then
        return filesystem.canonical(candidate)
      end
    end
  end
  return nil, "file not found"
end

---With an extension, looks along the search path for a file that may lack it.
---@param path string
---@param extension? string
---@return string? absolute
---@return string? problem
function shell.resolve(path, extension)
  if extension then
    return findProgram(path, extension, files.size)
  end
  return filesystem.canonical(shell.absolute(path))
end

---@param command string a program's name or path, and its arguments
---@param env? table
---@param ... any more arguments
---@return boolean? ok
---@return string? problem "exit" if it gave os.exit a failing code
---@return integer? code
function shell.execute(command, env, ...)
  local name, rest = command:match("^%s*(%S*)(.*)")
  local words, problem = require("text").tokenize((aliases[name] or name) .. rest)
  if not words or not words[1] then
    return words ~= nil, problem
  end
  local path = findProgram(table.remove(words, 1), "lua", files.fetchModule)
  if path then
    table.move({ ... }, 1, select("#", ...), #words + 1, words)
    local _, code = processes.run(path, words, env)
    code = code == false and 1 or tonumber(code) or 0
    if code ~= 0 then
      return nil, "exit", code
    end
    return true
  elseif name == "clear" or name == "cls" then
    require("term").clear()
    return true
  end
  return false, name .. ": file not found"
end

---Splits arguments from options: -ab sets a and b, --size=3 sets size, and -- ends the options.
---@param ... any
---@return any[] arguments
---@return table<string, string|true> options
function shell.parse(...)
  local arguments, options, takesOptions = {}, {}, true
  for _, word in ipairs({ ... }) do
    if not takesOptions or type(word) ~= "string" or not word:find("^%-.") then
      arguments[#arguments + 1] = word
    elseif word == "--" then
      takesOptions = false
    elseif word:find("^%-%-") then
      options[word:match("^..([^=]*)")] = word:match("=(.*)") or true
    else
      for letter in word:sub(2):gmatch(utf8.charpattern) do
        options[letter] = true
      end
    end
  end
  return arguments, options
end

---@type fun(name: string): string?
shell.getAlias = function(name) return aliases[name] end
---@type fun(name: string, command: string?)
shell.setAlias = function(name, command) aliases[name] = command end
---@type fun(): function, table
shell.aliases = function() return next, aliases end
---@type fun(level?: integer): string?
shell.running = function(level) return (require("process").running(level)) end

return shell
