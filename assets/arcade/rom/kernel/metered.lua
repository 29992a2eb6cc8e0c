-- Wraps the standard functions that can run long in one call, so that their work counts against the
-- instruction limit before it is done.
---@diagnostic disable: duplicate-set-field -- it replaces standard functions on purpose

local system = require("kernel.hardware").system
local charge, usedMemory = system.charge, system.usedMemory
local collectgarbage, rawlen, select, tonumber, type = collectgarbage, rawlen, select, tonumber, type
local concat, insert, move, remove, sort, unpack =
  table.concat, table.insert, table.move, table.remove, table.sort, table.unpack
local log, rep = math.log, string.rep
local getmetatable, setmetatable = getmetatable, setmetatable

-- Work below this size is not counted, since counting would cost more than the work.
local SHORT = 64

local function number(value)
  return (tonumber(value) or 0) + 0.0
end

local function chargeFor(count)
  if count > SHORT then
    charge(count)
  end
end

-- A `__len` could give one length here and a huge one to Lua's function. So a table with a metatable
-- is replaced by a proxy, whose length is fixed at the one that was counted.
local function measured(list)
  if type(list) ~= "table" then
    return list, 0
  elseif getmetatable(list) == nil then
    return list, rawlen(list)
  end
  local length = #list
  local view = { __index = list, __newindex = list, __len = function() return length end }
  return setmetatable({}, view), number(length)
end

function _G.table.insert(list, ...)
  if select("#", ...) == 2 then
    local length
    list, length = measured(list)
    chargeFor(length - number((...)))
  end
  insert(list, ...)
end

function _G.table.remove(list, place)
  if place ~= nil then
    local length
    list, length = measured(list)
    chargeFor(length - number(place))
  end
  return remove(list, place)
end

function _G.table.concat(list, separator, first, last)
  local view, length = measured(list)
  chargeFor(number(last or length) - number(first))
  return concat(view, separator, first, last)
end

function _G.table.sort(list, isBefore)
  local view, length = measured(list)
  chargeFor(length * log(length + 1, 2))
  -- Only numbers are sure to compare quickly. Anything else is compared in Lua, where the hook runs.
  if type(isBefore) == "function" then
    sort(view, function(a, b) return isBefore(a, b) end)
  elseif isBefore == nil and length > 1 and not (view == list and type(list[1]) == "number") then
    sort(view, function(a, b)
      chargeFor(type(a) == "string" and #a / 16 or 0)
      return a < b
    end)
  else
    sort(view, isBefore)
  end
end

function _G.table.move(from, first, last, ...)
  chargeFor(number(last) - number(first))
  return move(from, first, last, ...)
end

function _G.table.unpack(list, first, last)
  chargeFor(last and number(last) - number(first) or type(list) == "table" and rawlen(list) or 0)
  return unpack(list, first, last)
end

function _G.string.rep(text, times, separator)
  -- The memory limit bounds any other repetition. Repeating nothing would loop without allocating.
  if text == "" and (separator or "") == "" then
    return ""
  end
  local repeated = rep(text, times, separator)
  chargeFor(#repeated / 4)
  return repeated
end

function _G.collectgarbage(option, ...)
  if option == nil or option == "collect" or option == "step" then
    charge(usedMemory() / 8)
  end
  return collectgarbage(option, ...) --[[@as number|boolean]]
end

local metered = {}

---Sorts strings at a cost that does not depend on their order, for runs that must repeat.
---@param names string[]
function metered.sortNames(names)
  local work = 0
  for place = 1, #names do
    work = work + 1 + #names[place] // 16
  end
  chargeFor(work * log(#names + 1, 2))
  sort(names)
end

return metered
