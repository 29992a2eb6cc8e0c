-- The running program, and those that started it.

local processes = require("kernel.processes")

local process = {}

---@param level? integer 1 for the running one, 2 for its parent
---@return Process?
function process.info(level)
  ---@type Process?
  local found = processes.current
  for _ = 2, level or 1 do
    found = found and found.parent
  end
  return found
end

---@param level? integer
---@return string? path
---@return table? env
---@return string? command
function process.running(level)
  local found = process.info(level)
  if found then
    return found.path, found.env, found.command
  end
end

---A program as a coroutine that has yet to start.
---@param program string|function
---@param env? table
---@param init? function runs first
---@param name? string
---@return thread? co
---@return string? problem
function process.load(program, env, init, name)
  ---@type any, string, string?
  local code, path, problem = program, "/", nil
  if type(program) == "string" then
    path = require("shell").resolve(program, "lua") or program
  end
  local new = processes.new(path, env, name)
  if type(program) == "string" then
    code, problem = loadfile(path, "t", new.env)
  end
  if not code then
    return nil, problem
  end
  return coroutine.create(function(...)
    if init then
      init()
    end
    return processes.enter(new, code, ...)
  end)
end

return process
