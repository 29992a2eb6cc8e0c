-- Lua's os library, on the terminal's own clock, variables and disk.

local hardware = require("kernel.hardware")
local handlers = require("kernel.handlers")
local processes = require("kernel.processes")
local formatDate, system = os.date, hardware.system

-- OpenComputers' calendar has a day every 20 minutes.
local CALENDAR_SPEED = 72
local SECONDS_PER_DAY = 86400

local os = {}

---Listeners and timers run meanwhile.
---@param seconds? number
function os.sleep(seconds)
  checkArg(1, seconds, "number", "nil")
  handlers.sleep(seconds or 0)
end

---The seconds that the terminal's processor has worked.
---@return number
function os.clock()
  return system.processorFrames() / system.frameRate
end

local function daysSince1970(year, month, day)
  -- Years are counted from March, which puts the leap day last.
  local months = 12 * year + month - 3
  year, month = months // 12, months % 12
  return 365 * year + year // 4 - year // 100 + year // 400 + (153 * month + 2) // 5 + day - 719469
end

---@param date? {year: integer, month: integer, day: integer, hour?: integer, min?: integer, sec?: integer}
---@return integer seconds
function os.time(date)
  if not date then
    return hardware.calendarStart + math.floor(require("computer").uptime() * CALENDAR_SPEED)
  end
  local days = daysSince1970(date.year, date.month, date.day)
  return days * SECONDS_PER_DAY + (date.hour or 12) * 3600 + (date.min or 0) * 60 + (date.sec or 0)
end

---@param format? string
---@param time? number
---@return string|table
function os.date(format, time)
  return formatDate("!" .. (format or "%d/%m/%y %H:%M:%S"):match("^!?(.*)"), math.floor(time or os.time()))
end

---@param later number
---@param earlier number
---@return number
function os.difftime(later, earlier)
  return later - earlier
end

---Runs a program on the disk, and waits for it.
---@param command? string its name or path, and its arguments
---@return boolean? ok
---@return any ...
function os.execute(command)
  if not command then
    return true
  end
  return require("shell").execute(command)
end

---Ends the running program.
---@param code? boolean|integer
function os.exit(code)
  error({ reason = "terminated", code = code }, 0)
end

---@param name? string
---@return string|table<string, string>|nil value or, with no name, all of them
function os.getenv(name)
  local variables = processes.current.data.vars
  return name and variables[name] or not name and variables or nil
end

---@param name string
---@param value any
---@return string?
function os.setenv(name, value)
  processes.current.data.vars[name] = value ~= nil and tostring(value) or nil
  return processes.current.data.vars[name]
end

---@param path string
---@return true? ok
---@return string? problem
function os.remove(path)
  return require("filesystem").remove(require("shell").absolute(path))
end

---@param from string
---@param to string
---@return true? ok
---@return string? problem
function os.rename(from, to)
  local absolute = require("shell").absolute
  return require("filesystem").rename(absolute(from), absolute(to))
end

local lastTemporary = 0

---@return string
function os.tmpname()
  lastTemporary = lastTemporary + 1
  return "/tmp/" .. lastTemporary
end

return os
