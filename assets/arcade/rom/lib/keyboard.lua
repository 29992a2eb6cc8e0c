-- Which keys are held, and their codes: keyboard.keys.up is 200, and keyboard.keys[200] is "up".

local system = require("kernel.hardware").system

local keys = {}
for name, code in pairs(system.keyCodes) do
  keys[name], keys[code] = code, name
end

local keyboard = { keys = keys }

---@param key integer|string a code, or a character
---@return boolean
function keyboard.isKeyDown(key)
  checkArg(1, key, "number", "string")
  return (type(key) == "number" and system.isKeyDown or system.isCharacterDown)(key)
end

---@param left integer
---@param right integer
---@return fun(): boolean
local function either(left, right)
  return function() return system.isKeyDown(left) or system.isKeyDown(right) end
end

keyboard.isShiftDown = either(keys.lshift, keys.rshift)
keyboard.isControlDown = either(keys.lcontrol, keys.rcontrol)
keyboard.isAltDown = either(keys.lmenu, keys.rmenu)

---@param character integer
---@return boolean
function keyboard.isControl(character)
  return type(character) == "number" and (character < 0x20 or (character >= 0x7F and character <= 0x9F))
end

return keyboard
