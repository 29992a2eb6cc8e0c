-- Values as Lua source, and back.

local KEYWORDS = {}
for word in ([[and break do else elseif end false for function goto if in local nil not or repeat
  return then true until while]]):gmatch("%a+") do
  KEYWORDS[word] = true
end
local PRETTY_LINES = 10

local serialization = {}

local function number(value)
  if value ~= value then
    return "0/0"
  elseif math.abs(value) == math.huge then
    return value > 0 and "math.huge" or "-math.huge"
  end
  local short = tostring(value)
  return tonumber(short) == value and short or ("%.17g"):format(value)
end

local function write(value, isPretty, indent, open)
  local kind = type(value)
  if kind == "number" then
    return number(value)
  elseif kind == "string" then
    return (("%q"):format(value):gsub("\\\n", "\\n"))
  elseif kind ~= "table" then
    return (isPretty or kind == "nil" or kind == "boolean") and tostring(value) or error("unsupported type: " .. kind)
  elseif open[value] then
    return isPretty and "recursion" or error("tables with cycles are not supported")
  end

  open[value] = true
  local items, fields = {}, {}
  for place, item in ipairs(value) do
    items[place] = write(item, isPretty, indent .. " ", open)
  end
  for key, item in pairs(value) do
    if not items[key] then
      local isName = type(key) == "string" and key:find("^[%a_][%w_]*$") and not KEYWORDS[key]
      local name = isName and key or "[" .. write(key, isPretty, indent, open) .. "]"
      fields[#fields + 1] = name .. "=" .. write(item, isPretty, indent .. " ", open)
    end
  end
  open[value] = nil
  table.sort(fields)
  table.move(fields, 1, #fields, #items + 1, items)
  return "{" .. table.concat(items, isPretty and ",\n " .. indent or ",") .. "}"
end

---@param value any no function, and no table that holds itself, unless it is pretty
---@param pretty? boolean|number for people to read: at most this many lines, or 10
---@return string
function serialization.serialize(value, pretty)
  local source = write(value, pretty, "", {})
  local lines = type(pretty) == "number" and pretty or PRETTY_LINES
  for place in (pretty and source or ""):gmatch("()\n") do
    lines = lines - 1
    if lines <= 0 then
      return source:sub(1, place --[[@as integer]]) .. "..."
    end
  end
  return source
end

---@param source string
---@return any value
---@return string? problem
function serialization.unserialize(source)
  checkArg(1, source, "string")
  local code, problem = load("return " .. source, "=data", "t", { math = { huge = math.huge } })
  if not code then
    return nil, problem
  end
  local ok, value = pcall(code)
  if not ok then
    return nil, value
  end
  return value
end

return serialization
