-- Helpers that several libraries share.

local tables = {}

---A copy that shares no table with the original. It keeps metatables, and the shape of any cycle.
---@generic T
---@param value T
---@param copies? table
---@return T
function tables.deepCopy(value, copies)
  if type(value) ~= "table" then
    return value
  end
  copies = copies or {}
  if not copies[value] then
    local copy = {}
    copies[value] = copy
    for key, item in next, value do
      copy[key] = tables.deepCopy(item, copies)
    end
    setmetatable(copy, getmetatable(value) or nil)
  end
  return copies[value]
end

---Sets the fields of `over` in `base`, and returns `base`.
---@param base table
---@param over table?
---@return table
function tables.assign(base, over)
  for key, value in pairs(over or {}) do
    base[key] = value
  end
  return base
end

---Numbers names from 0, in both directions.
---@param names string[]
---@return table
function tables.numbered(names)
  local both = {}
  for place, name in ipairs(names) do
    both[name], both[place - 1] = place - 1, name
  end
  return both
end

return tables
