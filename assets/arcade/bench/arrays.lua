local function primes(limit)
  local is_struck, found = {}, {}
  for n = 1, limit do is_struck[n] = false end
  for n = 2, limit do
    if not is_struck[n] then
      found[#found + 1] = n
      for multiple = n + n, limit, n do is_struck[multiple] = true end
    end
  end
  return found
end

local function sort(list, first, last)
  if first >= last then return end
  local pivot, split = list[last], first
  for index = first, last do
    if list[index] <= pivot then
      list[index], list[split] = list[split], list[index]
      split = split + 1
    end
  end
  sort(list, first, split - 2)
  sort(list, split, last)
end

local list
for _ = 1, 8 do
  list = primes(16000)
  for index = 1, #list do list[index] = list[index] % 151 * (index % 199) end
  sort(list, 1, #list)
end
return list[1000]
