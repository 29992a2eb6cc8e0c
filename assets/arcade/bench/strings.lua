local letters = 0
for round = 1, 30 do
  local counts, line = {}, ""
  for index = 1, 1000 do
    local key = "x" .. index % 40 .. "y" .. (index + round) % 9
    counts[key] = (counts[key] or 0) + 1
    line = #line < 60 and line .. key or key
  end
  for key, count in pairs(counts) do letters = (letters + #key * count) % 10000 end
end
return letters
