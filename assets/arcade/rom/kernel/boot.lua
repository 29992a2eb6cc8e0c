-- Builds the environment that a program sees, and returns the three functions that the machine calls.
--
-- The kernel keeps the unguarded standard functions in locals, and never hands one to anything that
-- a program could have replaced.

local hardware, program = ...
local create, resume, status = coroutine.create, coroutine.resume, coroutine.status

-- The ROM has a `require` of its own, which reaches the kernel and never the disk.
local modules = { ["kernel.hardware"] = hardware }
local environment = setmetatable({}, { __index = _G })
function environment.require(name)
  if modules[name] == nil then
    local chunk = hardware.system.compileRom(name, environment)
      or hardware.system.compileRom("lib." .. name, environment)
    modules[name] = chunk and (chunk() or true)
  end
  return modules[name]
end
local require = environment.require

local guard = require("kernel.guard")
local scheduler = require("kernel.scheduler")
require("kernel.metered")
require("kernel.patterns")
require("kernel.standard")
local handlers = require("kernel.handlers")
local devices = require("kernel.devices")
local processes = require("kernel.processes")
require("kernel.loader")

-- The ROM keeps these, whatever a program does with its globals.
for name, value in pairs(_G) do
  environment[name] = rawget(environment, name) or value
end

local main = create(function()
  local hasExited = processes.run("/" .. program, {}, _G)
  -- As in OpenOS, listeners and timers outlive the program that set them.
  if not hasExited then
    handlers.waitUntil(handlers.areAllDone)
  end
end)

local kernel = { signal = devices.signal, describe = guard.describe }

---Runs the program until it waits or stops.
---@return "wait"|"end"|"reboot"|"error" outcome
---@return number? frames how long it waits
---@return boolean? wakesOnSignal
function kernel.resume()
  scheduler.startFrame()
  local ok, problem, frames, wakesOnSignal = resume(main, true)
  if not ok or hardware.system.isStopping() then
    guard.blame(main, problem)
    return guard.outcome
  end
  return status(main) == "dead" and "end" or "wait", frames, wakesOnSignal
end

return kernel
