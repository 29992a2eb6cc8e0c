-- The components that are installed, and the signals that come from them.

local hardware = require("kernel.hardware")
local guard = require("kernel.guard")
local handlers = require("kernel.handlers")
local scheduler = require("kernel.scheduler")
local system, keyCodes = hardware.system, hardware.system.keyCodes

local PLAYER = "Commander"

local devices = {
  ---@type table[]
  all = {},
}

local function install(kind, methods)
  methods.type, methods.slot = kind, #devices.all
  methods.address = ("7a0ce71%d-0000-4000-8000-00000000000%d"):format(methods.slot, methods.slot)
  devices.all[#devices.all + 1] = methods
  devices[kind] = methods
  return methods
end

local function always(...)
  local values = table.pack(...)
  return function() return table.unpack(values, 1, values.n) end
end

local keyboard = install("keyboard", {})

local screen = install("screen", hardware.screen)
local isTouchInverted = false
screen.getAspectRatio = always(1, 1)
function screen.getKeyboards() return { keyboard.address } end
function screen.isTouchModeInverted() return isTouchInverted end
function screen.setTouchModeInverted(isInverted)
  local was = isTouchInverted
  isTouchInverted = isInverted
  return was
end

local gpu = install("gpu", hardware.gpu)
gpu.getScreen = always(screen.address)
gpu.getSize = screen.getAspectRatio
function gpu.bind(address)
  if address ~= screen.address then
    return nil, "invalid address"
  end
  return true
end

local setResolution = gpu.setResolution
function gpu.setResolution(width, height)
  local isNew = setResolution(width, height)
  if isNew then
    handlers.push("screen_resized", screen.address, gpu.getViewport())
  end
  return isNew
end

-- The shares of a tick's budget that OpenComputers' best card takes. Off the screen, drawing is free.
local COSTS = {
  set = 1 / 256, fill = 1 / 128, copy = 1 / 64, setForeground = 1 / 128, setBackground = 1 / 128,
  setPaletteColor = 1 / 16, bitblt = 1 / 8,
}
local getActiveBuffer, spend = gpu.getActiveBuffer, scheduler.spend
for name, cost in pairs(COSTS) do
  local draw = gpu[name]
  gpu[name] = function(...)
    if getActiveBuffer() == 0 or name == "bitblt" then
      spend(cost)
    end
    return draw(...)
  end
end

local computer = install("computer", {
  start = always(false),
  isRunning = always(true),
  isRobot = always(false),
  getArchitecture = always("Lua 5.3"),
})

function computer.stop()
  guard.halt("end")
end

function computer.crash(reason)
  local co = coroutine.running()
  guard.crash(co, require("kernel.trace").locate(co, tostring(reason)))
end

function computer.getDeviceInfo()
  local info = {}
  for _, device in ipairs(devices.all) do
    info[device.address] = { class = device.type, vendor = "Tau Ceti", product = "Ship's terminal" }
  end
  return info
end

function computer.beep(hertz, seconds)
  hertz = hertz or 440
  checkArg(1, hertz, "number")
  checkArg(2, seconds, "number", "nil")
  if not (hertz >= 20 and hertz <= 2000) then
    error("invalid frequency, must be in [20, 2000]")
  end
  seconds = math.min(math.max(seconds or 0.1, 0.05), 5)
  system.play("square", hertz, hertz, seconds)
  scheduler.wait(handlers.frames(seconds), false)
end

local filesystem = require("filesystem")
local function fromRoot(action)
  return function(path, ...) return action("/" .. path, ...) end
end
local function onHandle(method)
  return function(handle, ...) return handle[method](handle, ...) end
end
install("filesystem", {
  exists = fromRoot(filesystem.exists),
  size = fromRoot(filesystem.size),
  isDirectory = fromRoot(filesystem.isDirectory),
  lastModified = fromRoot(filesystem.lastModified),
  makeDirectory = fromRoot(filesystem.makeDirectory),
  remove = fromRoot(filesystem.remove),
  open = fromRoot(filesystem.open),
  list = fromRoot(hardware.files.list),
  rename = hardware.files.rename,
  read = onHandle("read"),
  write = onHandle("write"),
  seek = onHandle("seek"),
  close = onHandle("close"),
  getLabel = hardware.files.label,
  isReadOnly = always(false),
  spaceTotal = always(hardware.files.spaceTotal),
  spaceUsed = hardware.files.spaceUsed,
})

local function isEitherDown(left, right)
  return system.isKeyDown(left) or system.isKeyDown(right)
end

---Queues the player's input, with the address and the name that OpenComputers gives it.
---@param name string
---@param ... any
function devices.signal(name, ...)
  local isKey = name == "key_down" or name == "key_up" or name == "clipboard"
  local signal = { name, isKey and keyboard.address or screen.address, ... }
  signal[#signal + 1] = PLAYER
  handlers.push(table.unpack(signal))

  if name == "key_down" and signal[4] == keyCodes.c and isEitherDown(keyCodes.lcontrol, keyCodes.rcontrol) then
    handlers.isInterrupted = isEitherDown(keyCodes.lmenu, keyCodes.rmenu)
    handlers.push("interrupted", system.frame() / system.frameRate)
  end
end

return devices
