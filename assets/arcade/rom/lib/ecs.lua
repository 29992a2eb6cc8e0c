-- Entities, components and systems. (The name `component` belongs to OpenComputers' hardware.)
--
-- A component is plain data, or a table with its own update(self, entity, seconds).

local tables = require("kernel.tables")

local ecs = {}

---@class Entity
---@field id integer
---@field components table<string, any>
---@field package order string[] the components' names, as they were added
---@field package isAlive boolean
local Entity = {}
Entity.__index = Entity

---Replaces any that has the name.
---@param name string
---@param component any
---@return Entity self
function Entity:add(name, component)
  self:remove(name)
  self.components[name], self.order[#self.order + 1] = component, name
  return self
end

---@param name string
---@return Entity self
function Entity:remove(name)
  -- A new list, so that an update in progress keeps its own.
  local order = {}
  for _, other in ipairs(self.order) do
    order[#order + 1] = other ~= name and other or nil
  end
  self.components[name], self.order = nil, order
  return self
end

---@param name string
---@return any
function Entity:get(name)
  return self.components[name]
end

---@param ... string
---@return boolean hasAll
function Entity:has(...)
  for place = 1, select("#", ...) do
    if self.components[select(place, ...)] == nil then
      return false
    end
  end
  return true
end

---@class World
---@field package entities Entity[]
---@field package systems (fun(world: World, seconds: number))[]
---@field package lastId integer
local World = {}
World.__index = World

---@return World
function ecs.world()
  return setmetatable({ entities = {}, systems = {}, lastId = 0 }, World)
end

---@param components? table<string, any>
---@return Entity
function World:spawn(components)
  self.lastId = self.lastId + 1
  local entity = setmetatable({ id = self.lastId, components = {}, order = {}, isAlive = true }, Entity)
  for name, component in pairs(components or {}) do
    entity:add(name, component)
  end
  table.sort(entity.order)
  self.entities[#self.entities + 1] = entity
  return entity
end

---@param entity Entity
function World:despawn(entity)
  entity.isAlive = false
end

---Systems run in the order in which they were added.
---@param system fun(world: World, seconds: number)
---@return World self
function World:addSystem(system)
  self.systems[#self.systems + 1] = system
  return self
end

---The entities that have all of these components now, oldest first.
---@param ... string
---@return Entity[]
function World:query(...)
  local found = {}
  for _, entity in ipairs(self.entities) do
    found[#found + 1] = entity.isAlive and entity:has(...) and entity or nil
  end
  return found
end

---As query, for a loop that changes the world: it skips an entity that has ceased to match.
---@param ... string
---@return fun(): Entity?
function World:each(...)
  local names, found, place = { ... }, self:query(...), 0
  return function()
    repeat
      place = place + 1
    until not found[place] or (found[place].isAlive and found[place]:has(table.unpack(names)))
    return found[place]
  end
end

---Updates each component that can, and then runs the systems.
---@param seconds number
function World:tick(seconds)
  for entity in self:each() do
    for _, name in ipairs(entity.order) do
      local component = entity.components[name]
      if entity.isAlive and type(component) == "table" and component.update then
        component:update(entity, seconds)
      end
    end
  end
  for _, system in ipairs(self.systems) do
    system(self, seconds)
  end
  self.entities = self:query()
end

---Makes components by name, so that a level can be plain data.
---@class Registry
---@field package factories table<string, fun(settings: any): any>
local Registry = {}
Registry.__index = Registry

---@return Registry
function ecs.registry()
  return setmetatable({ factories = {} }, Registry)
end

---@param name string
---@param factory fun(settings: any): any
function Registry:define(name, factory)
  self.factories[name] = factory
end

---@param name string
---@param settings? any
---@return any component
function Registry:make(name, settings)
  local factory = self.factories[name] or error("no component is registered as " .. tostring(name))
  return factory(tables.deepCopy(settings))
end

---Spawns an entity for each entry of a level, which maps components' names to their settings.
---@param world World
---@param level table<string, any>[]
---@return Entity[]
function Registry:load(world, level)
  local entities = {}
  for place, entry in ipairs(level) do
    local components = {}
    for name, settings in pairs(entry) do
      components[name] = self:make(name, settings)
    end
    entities[place] = world:spawn(components)
  end
  return entities
end

---A template of components, deep-copied for each instance.
---@class Prefab
---@field package template table<string, any>
local Prefab = {}
Prefab.__index = Prefab

---@param template table<string, any>
---@return Prefab
function ecs.prefab(template)
  return setmetatable({ template = template }, Prefab)
end

---@param world World
---@param changes? table<string, any> for each component, the fields that differ
---@return Entity
function Prefab:spawn(world, changes)
  local components = tables.deepCopy(self.template)
  for name, change in pairs(tables.deepCopy(changes or {})) do
    local merges = type(components[name]) == "table" and type(change) == "table"
    components[name] = merges and tables.assign(components[name], change) or change
  end
  return world:spawn(components)
end

return ecs
