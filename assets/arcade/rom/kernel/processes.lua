-- Running a file as a program. One that starts another waits for it.

local guard = require("kernel.guard")
local handlers = require("kernel.handlers")
local scheduler = require("kernel.scheduler")

---@class Process
---@field path string
---@field command string
---@field env table its globals
---@field data table
---@field parent Process?
---@field threads table<table, true>

local processes = {
  ---@type Process
  current = { path = "/", command = "init", env = _G, data = { vars = { HOME = "/home", PWD = "/" } }, threads = {} },
}

---@param path string
---@param env table?
---@param name string?
---@return Process
function processes.new(path, env, name)
  local parent = processes.current --[[@as Process]]
  return {
    path = path,
    command = name or path:match("[^/]*$"):gsub("%.lua$", ""),
    env = env or setmetatable({}, { __index = _G }),
    data = setmetatable({}, { __index = parent.data }),
    parent = parent,
    threads = {},
  }
end

---Runs a process's code, and then waits for its threads.
---@param process Process
---@param code function
---@param ... any
---@return any ...
function processes.enter(process, code, ...)
  processes.current = process
  local results = table.pack(code(...))
  handlers.waitUntil(function()
    for thread in next, process.threads do
      if thread:status() == "running" then
        return false
      end
    end
    return true
  end)
  processes.current = process.parent
  return table.unpack(results, 1, results.n)
end

---Runs a file to its end. An error in it stops the machine, so that it is seen.
---@param path string
---@param arguments string[]
---@param env table?
---@return boolean hasExited whether it called os.exit
---@return any code what it gave os.exit
function processes.run(path, arguments, env)
  local process = processes.new(path, env)
  local co = guard.create(function()
    local code, problem = loadfile(path, "t", process.env)
    processes.enter(process, code or error(problem, 0), table.unpack(arguments))
  end)
  local ok, problem = scheduler.resume(co, nil)
  while ok and coroutine.status(co) ~= "dead" do
    -- As in OpenOS, a bare yield waits for a signal.
    ok, problem = scheduler.resume(co, nil, handlers.pull(type(problem) == "number" and problem or 0))
  end
  if not ok and not handlers.isExit(problem) then
    guard.crash(co, problem)
  end
  processes.current = process.parent
  for thread in next, process.threads do
    thread:kill()
  end
  return not ok, (ok and {} or problem).code
end

return processes
