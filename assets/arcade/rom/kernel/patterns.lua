-- The string library's pattern functions, on the machine's metered matcher.
---@diagnostic disable: duplicate-set-field -- it replaces standard functions on purpose

local patterns = require("kernel.hardware").patterns
local nextMatch, find = patterns.next, patterns.find
local concat, sub = table.concat, string.sub

-- Joined as they come, since a slot for each match would take far more memory than the text.
local PIECES_PER_BLOCK = 1000

local function checkText(place, name, value)
  if type(value) ~= "string" and type(value) ~= "number" then
    error(("bad argument #%d to '%s' (string expected, got %s)"):format(place, name, type(value)))
  end
  return value .. ""
end

local function closed(...)
  for place = 1, select("#", ...) do
    if select(place, ...) == false then
      error("unfinished capture")
    end
  end
  return ...
end

-- A function of the whole match and its captures, for a replacement such as "<%1>".
local function expander(template)
  local parts, from = {}, 1
  for _ = 1, #template do
    local percent = find(template, "%", from, true)
    if not percent then
      break
    end
    local escaped = sub(template, percent + 1, percent + 1)
    parts[#parts + 1] = sub(template, from, percent - 1)
    parts[#parts + 1] = escaped == "%" and "%" or tonumber(escaped) or false
    from = percent + 2
  end
  parts[#parts + 1] = sub(template, from)

  return function(...)
    local texts = {}
    for index, part in ipairs(parts) do
      if type(part) == "string" then
        texts[index] = part
      elseif part then
        texts[index] = select(part + 1, ...) or error("invalid capture index %" .. part .. " in replacement string")
      else
        error("invalid use of '%' in replacement string")
      end
    end
    return concat(texts)
  end
end

local function replacer(replacement)
  if type(replacement) == "function" then
    return function(_, ...) return replacement(closed(...)) end
  elseif type(replacement) == "table" then
    return function(_, key) return replacement[closed(key)] end
  end
  local template = checkText(3, "gsub", replacement)
  return find(template, "%", 1, true) and expander(template) or function() return template end
end

function _G.string.gsub(subject, pattern, replacement, most)
  subject, pattern = checkText(1, "gsub", subject), checkText(2, "gsub", pattern)
  most = most and tonumber(most) or math.huge
  if sub(pattern, 1, 1) == "^" and most > 1 then
    most = 1
  end
  local replace = replacer(replacement)
  local pieces, blocks, count, last = {}, {}, 0, nil

  local function take(first, final, ...)
    if not first then
      return false
    end
    local whole = sub(subject, first, final)
    local value = replace(whole, ...) or whole
    if type(value) ~= "string" and type(value) ~= "number" then
      error("invalid replacement value (a " .. type(value) .. ")")
    end
    count = count + 1
    pieces[#pieces + 1] = sub(subject, (last or 0) + 1, first - 1) .. value
    if #pieces == PIECES_PER_BLOCK then
      blocks[#blocks + 1], pieces = concat(pieces), {}
    end
    last = final
    return true
  end

  repeat
  until count >= most or not take(nextMatch(subject, pattern, last, true))
  return concat(blocks) .. concat(pieces) .. sub(subject, (last or 0) + 1), count
end

function _G.string.gmatch(subject, pattern)
  subject, pattern = checkText(1, "gmatch", subject), checkText(2, "gmatch", pattern)
  local last
  local function captures(first, final, ...)
    last = first and final or last
    return closed(...)
  end
  return function()
    return captures(nextMatch(subject, pattern, last, false))
  end
end

_G.string.find = find
_G.string.match = patterns.match
