local Vector = {}
Vector.__index = Vector
local function vector(x, y) return setmetatable({ x = x, y = y }, Vector) end
function Vector.__add(a, b) return vector(a.x + b.x, a.y + b.y) end
function Vector:is_outside() return self.x < 0 or self.x > 127 or self.y < 0 or self.y > 127 end

local balls, bounces = {}, 0
for index = 1, 100 do
  balls[index] = { place = vector(index, 64), speed = vector(index % 5 - 2, index % 7 - 3) }
end
for _ = 1, 300 do
  for _, ball in pairs(balls) do
    ball.place = ball.place + ball.speed
    if ball.place:is_outside() then
      ball.speed = vector(-ball.speed.x, -ball.speed.y)
      bounces = bounces + 1
    end
  end
end
return bounces
