-- The rest of the standard globals, as OpenOS has them.
---@diagnostic disable: duplicate-set-field -- it replaces standard functions on purpose

local hardware = require("kernel.hardware")
local randomBits = hardware.system.randomBits

---Raises an error unless a value has one of the types named.
---@param place integer
---@param value any
---@param ... string
function _G.checkArg(place, value, ...)
  for index = 1, select("#", ...) do
    if type(value) == select(index, ...) then
      return
    end
  end
  local expected = table.concat({ ... }, " or ")
  error(("bad argument #%d (%s expected, got %s)"):format(place, expected, type(value)))
end

-- Each machine has its own generator; the C library's is shared, and differs between systems.
function _G.math.random(low, high)
  if low == nil then
    return (randomBits() >> 11) / 2 ^ 53
  elseif high == nil then
    low, high = 1, low
  end
  low, high = math.floor(low), math.floor(high)
  if low > high then
    error("bad argument to 'random' (interval is empty)")
  end
  local span = high - low + 1
  if span > 0 then
    return low + (randomBits() >> 1) % span
  end
  -- The span is too wide for an integer, so at least half of all integers are in it.
  local value
  repeat
    value = randomBits()
  until value >= low and value <= high
  return value
end
_G.math.randomseed = hardware.system.seed

-- OpenComputers keeps these from Lua 5.2.
rawset(math, "atan2", math.atan)
rawset(math, "ldexp", function(mantissa, power) return mantissa * 2.0 ^ power end)
rawset(math, "pow", function(base, power) return base ^ power end)
rawset(_G, "_OSVERSION", "OpenOS 1.8")

-- Lua seeds its string hashes afresh in each run, which shuffles the order of a table's keys.
if hardware.isRepeatable then
  local pairs, next, rawget, type, sort = pairs, next, rawget, type, table.sort
  local sortNames = require("kernel.metered").sortNames

  function _G.pairs(object)
    local step, state, first = pairs(object)
    if step ~= next or type(object) ~= "table" or state ~= object then
      return step, state, first
    end
    local keys, names, others = {}, {}, {}
    for key in next, object do
      local kind = type(key)
      local list = kind == "number" and keys or kind == "string" and names or others
      list[#list + 1] = key
    end
    local isOrdered = #names + #others == 0
    for place = 1, isOrdered and #keys or 0 do
      isOrdered = isOrdered and keys[place] == place
    end
    if isOrdered then
      return next, object, nil
    end
    sort(keys)
    sortNames(names)
    table.move(names, 1, #names, #keys + 1, keys)
    table.move(others, 1, #others, #keys + 1, keys)
    local place = 0
    return function()
      repeat
        place = place + 1
      until keys[place] == nil or rawget(object, keys[place]) ~= nil
      return keys[place], rawget(object, keys[place])
    end
  end
end

rawset(_G, "os", require("os"))
_G.io = require("io")
rawset(_G, "bit32", require("bit32"))

function _G.print(...)
  local texts = table.pack(...)
  for index = 1, texts.n do
    texts[index] = tostring(texts[index])
  end
  _G.io.stdout:write(table.concat(texts, "\t"), "\n")
end
