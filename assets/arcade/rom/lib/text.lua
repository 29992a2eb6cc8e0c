-- Padding, trimming, wrapping and splitting. Widths are in cells.

local unicode = require("unicode")

local text = {}

---@param value string
---@param tabWidth? integer 8 by default
---@return string
function text.detab(value, tabWidth)
  tabWidth = tabWidth or 8
  return (value:gsub("([^\t\n]*)\t", function(before)
    return before .. (" "):rep(tabWidth - unicode.wlen(before) % tabWidth)
  end))
end

local function padding(value, width)
  return (" "):rep(math.floor(width - unicode.wlen(value or "")))
end

---@param value string?
---@param width integer
---@return string
function text.padRight(value, width)
  return (value or "") .. padding(value, width)
end

---@param value string?
---@param width integer
---@return string
function text.padLeft(value, width)
  return padding(value, width) .. (value or "")
end

---@param value string
---@return string
function text.trim(value)
  local first = value:find("%S")
  return first and value:match("^.*%S", first) or ""
end

---Takes one line off the front, breaking at a space if there is one.
---@param value string
---@param width integer
---@param mostWidth? integer what a word too long for `width` may take
---@return string line
---@return string? rest
---@return boolean? isBroken
function text.wrap(value, width, mostWidth)
  local head = unicode.wtrunc(value, width + 2)
  local line = head:match("^[^\r\n]*")
  if unicode.wlen(line) <= width and (#line < #head or #head == #value) then
    local rest = value:match("^\r?\n?(.*)", #line + 1)
    return line, rest ~= "" and rest or nil, #line < #value or nil
  end
  local words = line:match("^(.*%S)%s")
  line = words or unicode.wtrunc(value:match("^%s*%S*"), math.max(mostWidth or width, width, 2) + 1)
  local rest = value:match("^ *(.*)", #line + 1)
  return line, rest ~= "" and rest or nil, true
end

---@param value string?
---@param width integer
---@param mostWidth? integer
---@return fun(): string?
function text.wrappedLines(value, width, mostWidth)
  return function()
    local line
    if value then
      line, value = text.wrap(value, width, mostWidth)
    end
    return line
  end
end

---Splits at spaces, except inside quotes or after a backslash.
---@param value string
---@return string[]? words
---@return string? problem
function text.tokenize(value)
  local words = {}
  local word, quote, isEscaped
  for character in value:gmatch(".") do
    if isEscaped then
      word, isEscaped = word .. character, false
    elseif character == "\\" and quote ~= "'" then
      word, isEscaped = word or "", true
    elseif character == quote then
      quote = nil
    elseif not quote and (character == '"' or character == "'") then
      word, quote = word or "", character
    elseif not quote and character:find("%s") then
      words[#words + 1], word = word, nil
    else
      word = (word or "") .. character
    end
  end
  if quote then
    return nil, "unclosed quote"
  end
  words[#words + 1] = word
  return words
end

return text
