-- The installed hardware: gpu, screen, keyboard, computer and filesystem. `component.gpu` and the
-- like give one by its type.

local devices = require("kernel.devices")

local component = {}

---@param address string
---@return table? proxy
---@return string? problem
function component.proxy(address)
  for _, device in ipairs(devices.all) do
    if device.address == address then
      return device
    end
  end
  return nil, "no such component"
end

---Types by address. Calling the table steps through them.
---@param filter? string a part of the type
---@param isExact? boolean
---@return table<string, string>
function component.list(filter, isExact)
  local types, order = {}, {}
  for _, device in ipairs(devices.all) do
    if not filter or device.type == filter or (not isExact and device.type:find(filter, 1, true)) then
      types[device.address], order[#order + 1] = device.type, device.address
    end
  end
  return setmetatable(types, {
    __call = function()
      local address = table.remove(order, 1)
      return address, types[address]
    end,
  })
end

---@param start string the start of an address
---@param kind? string
---@return string? address
---@return string? problem
function component.get(start, kind)
  for address in component.list(kind, true) do
    if address:sub(1, #start) == start then
      return address
    end
  end
  return nil, "no such component"
end

---@param read fun(device: table, ...): any
---@return fun(address: string, ...): any, string?
local function byAddress(read)
  return function(address, ...)
    local device, problem = component.proxy(address)
    if not device then
      return nil, problem
    end
    return read(device, ...)
  end
end

component.type = byAddress(function(device) return device.type end)
component.slot = byAddress(function(device) return device.slot end)
component.fields = byAddress(function() return {} end)
component.doc = byAddress(function(device, method) return device[method] and device.type .. "." .. method end)
component.methods = byAddress(function(device)
  local methods = {}
  for name, value in pairs(device) do
    methods[name] = type(value) == "function" or nil
  end
  return methods
end)

---@param address string
---@param method string
---@param ... any
---@return any ...
function component.invoke(address, method, ...)
  local device = assert(component.proxy(address))
  return (type(device[method]) == "function" and device[method] or error("no such method"))(...)
end

---@param kind string
---@return boolean
function component.isAvailable(kind)
  return component.list(kind, true)() ~= nil
end

---@param kind string
---@return table proxy
function component.getPrimary(kind)
  return component.isAvailable(kind) and devices[kind] or error(("no primary '%s' available"):format(kind))
end

---There is one of each type, so every component is primary.
---@param address string
---@return boolean
function component.isPrimary(address)
  return component.proxy(address) ~= nil
end

---@param kind string
---@param address string?
function component.setPrimary(kind, address)
  assert(address == nil or component.get(address, kind), "no such component")
end

return setmetatable(component, { __index = function(_, kind) return component.getPrimary(kind) end })
