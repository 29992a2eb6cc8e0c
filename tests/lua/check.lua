local serialize = require("serialization").serialize

local check = {}

-- Compares a list of the values expected with those that follow it.
function check.gives(expected, ...)
  if serialize({ ... }) ~= serialize(expected) then
    error(("expected %s, got %s"):format(serialize(expected), serialize({ ... })), 2)
  end
end

function check.fails(words, ...)
  local ok, problem = pcall(...)
  if ok or type(problem) ~= "string" or not problem:find(words, 1, true) then
    error(("expected an error with %q, got %s"):format(words, tostring(problem)), 2)
  end
end

function check.list(iterator)
  local all = {}
  for item in iterator do
    all[#all + 1] = item
  end
  return all
end

return check
