-- A game as services: scripts with properties and optional hooks, on the pixel screen.
--
-- A script returns a table of its properties' defaults and its hooks:
--
--   init(self)           when it is created
--   start(self)          when it starts
--   key(self, name)      for each key that went down, before move
--   move(self, seconds)  each frame, with that frame's time
--   draw(self)           each frame after all have moved, by `layer` and then in order of starting
--   stop(self)           when it stops
--   final(self)          when it is destroyed

local system = require("kernel.hardware").system
local loader = require("kernel.loader")
local tables = require("kernel.tables")
local event = require("event")
local keys = require("keyboard").keys
local pixels = require("pixels")

-- After a longer frame the game slows down rather than leaps.
local LONGEST_FRAME_SECONDS = 0.1

---@class ServiceConfig
---@field title string
---@field resolution [integer, integer]
---@field entry string the first service's name

local service = {
  ---The running game's.
  ---@type ServiceConfig
  config = nil,
}

---@type table<table, "stopped"|"running">
local states = {}
local scripts, created, running = {}, {}, {}
local isQuitting = false

local function call(instance, hook, ...)
  if instance[hook] then
    instance[hook](instance, ...)
  end
end

local function removeFrom(list, instance)
  for place = #list, 1, -1 do
    if list[place] == instance then
      return table.remove(list, place)
    end
  end
end

---Makes a service from the script NAME.lua, without starting it.
---@param name string
---@param properties? table these replace the script's defaults
---@return table
function service.create(name, properties)
  scripts[name] = scripts[name] or loader.runModule(name)
  local script = scripts[name]
  if type(script) ~= "table" then
    error(name .. ".lua must return a table of properties and hooks")
  end
  local instance = tables.assign(tables.deepCopy(script), properties)
  states[instance], created[#created + 1] = "stopped", instance
  call(instance, "init")
  return instance
end

---Creates a service by name and starts it, or starts one that is stopped.
---@param which string|table
---@param properties? table
---@return table
function service.start(which, properties)
  local instance = type(which) == "string" and service.create(which, properties) or which --[[@as table]]
  if states[instance] == "stopped" then
    states[instance], running[#running + 1] = "running", instance
    call(instance, "start")
  end
  return instance
end

---@param instance table
function service.stop(instance)
  if states[instance] == "running" then
    states[instance] = "stopped"
    removeFrom(running, instance)
    call(instance, "stop")
  end
end

---Stops it first.
---@param instance table
function service.destroy(instance)
  service.stop(instance)
  if states[instance] then
    states[instance] = nil
    removeFrom(created, instance)
    call(instance, "final")
  end
end

---Ends the game after this frame.
function service.quit()
  isQuitting = true
end

-- Over a copy, since hooks start and stop services.
local function callEach(list, hook, ...)
  for _, instance in ipairs(table.move(list, 1, #list, 1, {})) do
    if states[instance] == "running" then
      call(instance, hook, ...)
    end
  end
end

local function backToFront()
  local layers, byLayer, ordered = {}, {}, {}
  for _, instance in ipairs(running) do
    local layer = instance.layer or 0
    if not byLayer[layer] then
      byLayer[layer], layers[#layers + 1] = {}, layer
    end
    table.insert(byLayer[layer], instance)
  end
  table.sort(layers)
  for _, layer in ipairs(layers) do
    table.move(byLayer[layer], 1, #byLayer[layer], #ordered + 1, ordered)
  end
  return ordered
end

---Runs a game until it quits.
---@param config? ServiceConfig by default, what the disk's config.lua returns
function service.run(config)
  config = config or dofile("/config.lua")
  service.config, isQuitting = config, false
  system.setTitle(config.title)
  pixels.open(table.unpack(config.resolution))

  local pressed = {}
  local listener = event.listen("key_down", function(_, _, _, code)
    pressed[#pressed + 1] = keys[code]
  end)
  service.start(config.entry)
  local seconds = 0
  while not isQuitting do
    while pressed[1] do
      callEach(running, "key", table.remove(pressed, 1))
    end
    callEach(running, "move", seconds)
    pixels.clear()
    callEach(backToFront(), "draw")
    seconds = math.min(pixels.flip(), LONGEST_FRAME_SECONDS)
  end

  event.cancel(listener or 0)
  while created[1] do
    service.destroy(created[#created])
  end
  pixels.close()
end

return service
