-- The pixel screen. Places count from 0 at the top left, and colours are 0xRRGGBB.

local hardware = require("kernel.hardware")
local handlers = require("kernel.handlers")
local unicode = require("unicode")
local native, system = hardware.pixels, hardware.system

local WHITE = 0xFFFFFF

local pixels = {
  ---Shows a black screen of up to 1024 x 1024 in place of the characters.
  ---@type fun(width: integer, height: integer)
  open = native.open,
  ---Goes back to the characters.
  ---@type fun()
  close = native.close,
  ---@type fun(): integer, integer
  size = native.size,
  ---@type fun(x: number, y: number): integer?
  get = native.get,
  ---Filled.
  ---@type fun(x: number, y: number, width: number, height: number, colour: integer)
  rect = native.rect,
  ---@type fun(x1: number, y1: number, x2: number, y2: number, colour: integer)
  line = native.line,
}

---@param colour? integer black by default
function pixels.clear(colour)
  local width, height = native.size()
  native.rect(0, 0, width, height, colour or 0)
end

---@param x number
---@param y number
---@param colour integer
function pixels.set(x, y, colour)
  native.rect(x, y, 1, 1, colour)
end

---The outline of a rectangle.
---@param x number
---@param y number
---@param width number
---@param height number
---@param colour integer
function pixels.frame(x, y, width, height, colour)
  native.rect(x, y, width, 1, colour)
  native.rect(x, y + height - 1, width, 1, colour)
  native.rect(x, y, 1, height, colour)
  native.rect(x + width - 1, y, 1, height, colour)
end

---A letter is 8 x 16 pixels, times the scale.
---@param x number
---@param y number
---@param text string|number
---@param colour? integer
---@param scale? integer
function pixels.text(x, y, text, colour, scale)
  native.text(x, y, text, colour or WHITE, scale or 1)
end

---@param text string
---@param scale? integer
---@return integer
function pixels.textWidth(text, scale)
  return 8 * unicode.wlen(text) * (scale or 1)
end

---@class Sprite
---@field width integer
---@field height integer
---@field package data string

---A sprite from rows of characters. One that is not in the palette is transparent.
---@param rows string[]
---@param palette table<string, integer>
---@return Sprite
function pixels.sprite(rows, palette)
  local width, data = 0, {}
  for _, row in ipairs(rows) do
    width = math.max(width, unicode.len(row))
  end
  for _, row in ipairs(rows) do
    for character in (row .. (" "):rep(width - unicode.len(row))):gmatch(utf8.charpattern) do
      data[#data + 1] = string.pack(">BI3", palette[character] and 1 or 0, palette[character] or 0)
    end
  end
  return { width = width, height = #rows, data = table.concat(data) }
end

---@param sprite Sprite
---@param x number
---@param y number
---@param scale? integer
---@param isMirrored? boolean
function pixels.draw(sprite, x, y, scale, isMirrored)
  native.sprite(x, y, sprite.width, sprite.data, scale or 1, isMirrored)
end

---@param key string a name from keyboard.keys, such as "left", "space" or "w"
---@return boolean
function pixels.held(key)
  return system.isKeyDown(system.keyCodes[key] or error("there is no key named " .. tostring(key)))
end

local lastFlip

---Shows what was drawn, and waits for the next frame. Listeners run meanwhile.
---@return number seconds since the last flip
function pixels.flip()
  lastFlip = lastFlip or system.frame()
  handlers.sleep(0)
  local frames = system.frame() - lastFlip
  lastFlip = lastFlip + frames
  return frames / system.frameRate
end

return pixels
