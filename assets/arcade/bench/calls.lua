-- Each of these programs means the same in Lua 5.3 and in a cart, and returns a number to show it.
local function fibonacci(n)
  if n < 2 then return n end
  return fibonacci(n - 1) + fibonacci(n - 2)
end

local function counter()
  local count = 0
  return function(step)
    count = (count + step) % 1000
    return count
  end
end

local count, last = counter(), 0
for _ = 1, 4 do
  last = count(fibonacci(22))
  for step = 1, 20000 do last = count(step % 7) end
end
return last
