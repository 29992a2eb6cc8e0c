-- Returns one line for each case. The terminal and plain Lua 5.3 must give the same lines.
local rest = ... or function() end

local lines, state = {}, 1
local function random(limit)
  state = state * 6364136223846793005 + 1442695040888963407
  return (state >> 33) % limit + 1
end
local function made(parts, most)
  local text = ""
  for _ = 2, random(most + 1) do
    text = text .. parts[random(#parts)]
  end
  return text
end
local function case(name, ...)
  local results = table.pack(pcall(...))
  local line = name .. " -> " .. tostring(results[1])
  for place = 2, results[1] and results.n or 1 do
    line = line .. " " .. ("%q"):format(tostring(results[place]))
  end
  lines[#lines + 1] = line
end

local SUBJECT = { "a", "a", "b", "b", "1", " ", "(", ")", "-", "]", "^", "%", "A", "\0" }
local PATTERN = { "a", "b", ".", "%a", "%d", "%S", "%w", "%p", "[ab]", "[^a]", "[a-c1]", "[]]", "[%]-]", "*", "*", "+", "-", "?",
  "(", ")", "(.)", "(a*)", "()", "%1", "%b()", "%f[%w]", "^", "$", "%", "[", "]", "%-" }
local REPLACEMENTS = { "", "x", "%0%0", "<%1>", "%2", "%%", "%", 7, { a = "T", b = false, ["1"] = {} }, string.upper, function() end }
for count = 1, 6000 do
  local subject, pattern, init = made(SUBJECT, 9), made(PATTERN, 4), random(3) == 1 and random(24) - 12 or nil
  local name = ("%q %q %s"):format(subject, pattern, init)
  case("find " .. name, string.find, subject, pattern, init, random(8) == 1)
  case("match " .. name, string.match, subject, pattern, init)
  case("gsub " .. name, string.gsub, subject, pattern, REPLACEMENTS[random(#REPLACEMENTS)], init)
  case("gmatch " .. name, function()
    local all = ""
    for first, second in subject:gmatch(pattern) do
      all = all .. first .. "/" .. tostring(second) .. ","
    end
    return all
  end)
  if count % 500 == 0 then
    rest()
  end
end

for _, wrap in ipairs({ function(list) return list end, function(list)
  return setmetatable({}, { __index = list, __newindex = list, __len = function() return #list end })
end }) do
  for _, name in ipairs({ "insert", "remove", "concat", "sort", "unpack", "move" }) do
    for _, arguments in ipairs({ {}, { 1 }, { 2, 3 }, { 9, 9 }, { 1, 2, 3 }, { "-" }, { function(a, b) return a > b end } }) do
      local list = { 3, 1, 2 }
      case(name .. #arguments, function()
        local result = table[name](wrap(list), table.unpack(arguments))
        return type(result) ~= "table" and result, #list, type(list[4]), list[1], list[2]
      end)
    end
  end
end

case("rep", function() return ("ab"):rep(3, "-"), ("x"):rep(-1), (""):rep(3, "-"), string.rep(5, 2) end)
case("numbers", function() return string.find(123, 2), string.gsub(123, 2, 4) end)
case("load", function() return load("return x", "n", "t", { x = 4 })(), load("return _VERSION")(), (load("=")) end)
case("error value", function() return select(2, pcall(error, { 5 }))[1], select(2, pcall(error)), pcall(error, "x", 0) end)
case("xpcall", function() return xpcall(error, function(problem) return problem .. "!" end, "x", 0) end)
case("coroutine", function()
  local co = coroutine.create(function(a) return select("#", coroutine.yield()), a end)
  return select("#", coroutine.resume(co, 1)), coroutine.status(co), coroutine.resume(co, nil, nil)
end)
case("dead", function() local f = coroutine.wrap(function() end) f() f() end)
case("finaliser", function()
  local seen
  local metatable = { __gc = function(object) seen = object.name end }
  local isKept = getmetatable(setmetatable({ name = "gone" }, metatable)) == metatable
  collectgarbage()
  collectgarbage()
  return seen, isKept, type(metatable.__gc)
end)
case("protected", function() setmetatable(setmetatable({}, { __metatable = 1 }), {}) end)

return table.concat(lines, "\n")
