-- require, package, loadfile and dofile, over the disk.

local files = require("kernel.hardware").files
local filesystem = require("filesystem")
local shell = require("shell")
local requireFromRom = require

function _G.loadfile(path, _, ...)
  checkArg(1, path, "string")
  local absolute = shell.absolute(path)
  local code, problem = files.readCode(absolute)
  if not code then
    return nil, path .. ": " .. problem
  end
  -- A first line such as #!/bin/lua becomes a comment, which keeps the line numbers.
  code = code:sub(1, 1) == "#" and "--" .. code or code
  return load(code, "@" .. filesystem.canonical(absolute):sub(2), "t", ...)
end

function _G.dofile(path)
  local code, problem = loadfile(path)
  return (code or error(problem, 0))()
end

local package = {
  path = "./?.lua;./?/init.lua;/?.lua;/lib/?.lua;/lib/?/init.lua;/usr/lib/?.lua;/usr/lib/?/init.lua;/home/lib/?.lua;/home/lib/?/init.lua",
  preload = {},
  ---@type table<string, any>
  loaded = { _G = _G, coroutine = coroutine, math = math, string = string, table = table, utf8 = utf8 },
}
package.loaded.package = package

local function search(name, path, look)
  local tried = {}
  for template in path:gmatch("[^;]+") do
    local candidate = template:gsub("%?", function() return (name:gsub("%.", "/")) end)
    local absolute = shell.absolute(candidate)
    look(absolute)
    if files.size(absolute) then
      return absolute
    end
    tried[#tried + 1] = candidate
  end
  return nil, "no file " .. table.concat(tried, ", ")
end

---@param name string
---@param path string templates set apart by semicolons, with ? for the name
---@return string? found
---@return string? tried
function package.searchpath(name, path)
  return search(name, path, files.size)
end

local loader = {}

---Runs a module of the disk's, whatever the ROM has of that name.
---@param name string
---@return any
function loader.runModule(name)
  local path, tried = search(name, package.path, files.fetchModule)
  if not path then
    error(("module '%s' not found: %s"):format(name, tried))
  end
  local code, problem = loadfile(path)
  return (code or error(problem, 0))(name, path)
end

local function loadModule(name)
  if package.preload[name] then
    return package.preload[name](name)
  end
  -- The ROM's come first, so that a program named galaxy.lua can require "galaxy".
  return name:find("^%w+$") and requireFromRom(name) or loader.runModule(name)
end

function _G.require(name)
  checkArg(1, name, "string")
  if not package.loaded[name] then
    local module = loadModule(name)
    if module ~= nil or package.loaded[name] == nil then
      package.loaded[name] = module == nil or module
    end
  end
  return package.loaded[name]
end

_G.package = package

return loader
