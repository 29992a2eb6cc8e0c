-- Text by characters rather than bytes. A wide character takes two cells.

local native = require("kernel.hardware").unicode

local unicode = {
  ---@type fun(text: string): integer
  len = native.len,
  ---@type fun(text: string): string
  lower = native.lower,
  ---@type fun(text: string): string
  upper = native.upper,
  ---@type fun(text: string): string
  reverse = native.reverse,
  ---In cells.
  ---@type fun(text: string): integer
  wlen = native.wlen,
  ---Of the first character, in cells.
  ---@type fun(text: string): integer
  charWidth = native.charWidth,
}

---@param ... number code points
---@return string
function unicode.char(...)
  local characters = {}
  for place, code in ipairs({ ... }) do
    characters[place] = utf8.char(math.floor(code))
  end
  return table.concat(characters)
end

---@param text string
---@param first integer
---@param last? integer
---@return string
function unicode.sub(text, first, last)
  return native.sub(text, first, last or -1)
end

---@param text string
---@return boolean
function unicode.isWide(text)
  return native.charWidth(text) > 1
end

---The longest start of the text that takes fewer than `cells`.
---@param text string
---@param cells integer
---@return string
function unicode.wtrunc(text, cells)
  return text:sub(1, (native.fit(text, 0, cells - 1)))
end

return unicode
