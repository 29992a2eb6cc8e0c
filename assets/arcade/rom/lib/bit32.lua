-- Lua 5.2's bit operations, which older OpenComputers programs use.

local ALL = 0xFFFFFFFF

local bit32 = {}

local function word(value)
  return math.floor(value) & ALL
end

---@param start integer
---@param combine fun(a: integer, b: integer): integer
---@return fun(...: number): integer
local function fold(start, combine)
  return function(...)
    local result = start
    for _, value in ipairs({ ... }) do
      result = combine(result, word(value))
    end
    return result
  end
end

bit32.band = fold(ALL, function(a, b) return a & b end)
bit32.bor = fold(0, function(a, b) return a | b end)
bit32.bxor = fold(0, function(a, b) return a ~ b end)

---@type fun(...: number): boolean
bit32.btest = function(...) return bit32.band(...) ~= 0 end
---@type fun(value: number): integer
bit32.bnot = function(value) return word(value) ~ ALL end
---@type fun(value: number, by: integer): integer
bit32.lshift = function(value, by) return word(value) << by & ALL end
---@type fun(value: number, by: integer): integer
bit32.rshift = function(value, by) return word(value) >> by & ALL end
---@type fun(value: number, by: integer): integer
bit32.lrotate = function(value, by) return (word(value) << by % 32 | word(value) >> 32 - by % 32) & ALL end
---@type fun(value: number, by: integer): integer
bit32.rrotate = function(value, by) return bit32.lrotate(value, -by) end

---@param value number
---@param by integer
---@return integer
function bit32.arshift(value, by)
  local sign = by > 0 and word(value) >> 31 == 1 and ~(ALL >> by) or 0
  return (word(value) >> by | sign) & ALL
end

---@param value number
---@param first integer
---@param width? integer
---@return integer
function bit32.extract(value, first, width)
  return word(value) >> first & (1 << (width or 1)) - 1
end

---@param value number
---@param bits number
---@param first integer
---@param width? integer
---@return integer
function bit32.replace(value, bits, first, width)
  local mask = (1 << (width or 1)) - 1 << first
  return (word(value) & ~mask | word(bits) << first & mask) & ALL
end

return bit32
