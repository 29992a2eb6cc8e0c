-- The machine itself: its clock, memory, signals and beeper.

local system = require("kernel.hardware").system
local devices = require("kernel.devices")
local guard = require("kernel.guard")
local handlers = require("kernel.handlers")
local scheduler = require("kernel.scheduler")

-- Reading the clock draws on the budget, so a program that polls it sees it move.
local CLOCK_COST = 1 / 65536
-- The ship's reactor never runs low.
local ENERGY = 10000
local MORSE_HERTZ, DOT_SECONDS = 1000, 0.1

local computer = {
  getDeviceInfo = devices.computer.getDeviceInfo,
  getArchitecture = devices.computer.getArchitecture,
  isRobot = devices.computer.isRobot,
}
local users = {}

---@return string
function computer.address() return devices.computer.address end
---@return string
function computer.getBootAddress() return devices.filesystem.address end
computer.tmpAddress = computer.getBootAddress
---There is only the one disk to boot from, so this changes nothing.
function computer.setBootAddress() end
---@return integer
function computer.runlevel() return 1 end
---@return number
function computer.energy() return ENERGY end
computer.maxEnergy = computer.energy
---@return integer bytes
function computer.totalMemory() return system.totalMemory end
---@return integer bytes
function computer.freeMemory() return system.totalMemory - system.usedMemory() end

---Seconds since the disk went in, not counting pauses.
---@return number
function computer.uptime()
  scheduler.spend(CLOCK_COST)
  return system.frame() / system.frameRate
end

---@param reboots? boolean
function computer.shutdown(reboots)
  guard.halt(reboots and "reboot" or "end")
end

---@param name string
---@param ... any
---@return boolean fitted false if 256 signals are waiting
function computer.pushSignal(name, ...)
  checkArg(1, name, "string")
  return handlers.push(name, ...)
end

---@param seconds? number
---@return any ...
function computer.pullSignal(seconds)
  return handlers.pull(seconds)
end

---Sounds a tone, or dots and dashes, and waits until it ends.
---@param hertz? number|string 20 to 2000
---@param seconds? number 0.05 to 5
function computer.beep(hertz, seconds)
  if type(hertz) ~= "string" then
    return devices.computer.beep(hertz, seconds)
  end
  for mark in hertz:gmatch(".") do
    devices.computer.beep(MORSE_HERTZ, mark == "." and DOT_SECONDS or 2 * DOT_SECONDS)
    scheduler.wait(handlers.frames(DOT_SECONDS), false)
  end
end

---@return string ...
function computer.users()
  return table.unpack(users)
end

---@param name string
---@return boolean wasThere
function computer.removeUser(name)
  for place, user in ipairs(users) do
    if user == name then
      table.remove(users, place)
      return true
    end
  end
  return false
end

---@param name string
---@return true
function computer.addUser(name)
  checkArg(1, name, "string")
  computer.removeUser(name)
  users[#users + 1] = name
  return true
end

return computer
