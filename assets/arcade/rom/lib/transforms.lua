-- Searching and slicing lists. A range is given as to string.sub, and is the whole list by default.

local transforms = {}

local function range(list, first, last)
  local function place(index) return index < 0 and #list + index + 1 or index end
  return math.max(place(first or 1), 1), math.min(place(last or -1), #list)
end

-- What a callback is shown: the list's own places, with nothing outside the range.
local function view(list, first, last)
  return setmetatable({}, {
    __len = function() return last end,
    __index = function(_, index) return index >= first and index <= last and list[index] or nil end,
  })
end

---@param list table
---@param first? integer
---@param last? integer
---@return table
function transforms.sub(list, first, last)
  first, last = range(list, first, last)
  return table.move(list, first, last, 1, {})
end

---@param list table
---@param start table
---@param first? integer
---@param last? integer
---@return boolean
function transforms.begins(list, start, first, last)
  first, last = range(list, first, last)
  for offset, item in ipairs(start) do
    if first + offset - 1 > last or list[first + offset - 1] ~= item then
      return false
    end
  end
  return true
end

---@param list table
---@param wanted table[]|fun(item: any, index: integer, list: table): any, integer? runs to look for, or a test that may also give a run's length
---@param first? integer
---@param last? integer
---@return integer? from
---@return integer? to
function transforms.first(list, wanted, first, last)
  first, last = range(list, first, last)
  local seen = view(list, first, last)
  local test = type(wanted) == "function" and wanted or function(_, index)
    for _, run in ipairs(wanted --[[@as table]]) do
      if transforms.begins(list, run, index, last) then
        return true, #run
      end
    end
  end
  for index = first, last do
    local isFound, length = test(list[index], index, seen)
    if isFound then
      return index, index + (length or 1) - 1
    end
  end
end

---@param list table
---@param finds fun(item: any, index: integer, list: table): integer?, integer? the first and last places of a part
---@param first? integer
---@param last? integer
---@return table[] parts
function transforms.partition(list, finds, first, last)
  first, last = range(list, first, last)
  local parts, seen, index = {}, view(list, first, last), first
  while index <= last do
    local from, to = finds(list[index], index, seen)
    if from and to then
      parts[#parts + 1] = transforms.sub(list, from, math.min(to, last))
    end
    index = math.max(from and to or index, index) + 1
  end
  return parts
end

---@param list table
---@param adapts fun(item: any, index: integer, list: table): any, any a value, or nil for none, and perhaps its key
---@param first? integer
---@param last? integer
---@return table
function transforms.foreach(list, adapts, first, last)
  first, last = range(list, first, last)
  local adapted, seen = {}, view(list, first, last)
  for index = first, last do
    local value, key = adapts(list[index], index, seen)
    if value ~= nil then
      adapted[key == nil and #adapted + 1 or key] = value
    end
  end
  return adapted
end

return transforms
