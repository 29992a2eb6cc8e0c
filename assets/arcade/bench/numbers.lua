-- The Mandelbrot set's area, roughly enough that floats and fixed point agree.
local inside = 0
for row = -64, 63 do
  for column = -96, 31 do
    local cx, cy, x, y, steps = column / 48, row / 48, 0, 0, 0
    while steps < 60 and x * x + y * y < 4 do
      x, y = x * x - y * y + cx, 2 * x * y + cy
      steps = steps + 1
    end
    if steps == 60 then inside = inside + 1 end
  end
end
return inside - inside % 100
