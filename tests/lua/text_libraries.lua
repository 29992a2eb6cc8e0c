local check, serialization, text, unicode = require("check"), require("serialization"), require("text"), require("unicode")
local gives = check.gives

gives({ 3, 4, "éア", "É", "アéa" }, unicode.len("aéア"), unicode.wlen("aéア"), unicode.sub("aéア", -2), unicode.upper("é"), unicode.reverse("aéア"))
gives({ "⣿A", true, "aé", "" }, unicode.char(0x28FF, 65), unicode.isWide("ア"), unicode.wtrunc("aéアb", 4), unicode.sub("abc", 3, 2))

gives({ "é  ", "  é", "a b", "", "a   b" }, text.padRight("é", 3), text.padLeft("é", 3), text.trim("\t a b \n"), text.trim("  "), text.detab("a\tb", 4))
gives({ { "one two", "three", "", "unbreak", "able x" } }, check.list(text.wrappedLines("one two three\n\nunbreakable x", 7, 7)))
gives({ { "a", "b c", "d e", "" } }, text.tokenize([[a "b c" d\ e '']]))

assert(serialization.serialize({ 1, "a\n", x = { true }, ["end"] = 0.5, [9] = false }) == '{1,"a\\n",["end"]=0.5,[9]=false,x={true}}')
local back = serialization.unserialize(serialization.serialize({ 0.1 + 0.2, -math.huge, 0 / 0, "\0\255" }))
assert(back[1] == 0.1 + 0.2 and back[2] == -math.huge and back[3] ~= back[3] and back[4] == "\0\255")
assert(not serialization.unserialize("{") and not serialization.unserialize("os.exit()"))
back.self = back
check.fails("cycles", serialization.serialize, back)
check.fails("unsupported type: function", serialization.serialize, print)

local colors, sides, keys = require("colors"), require("sides"), require("keyboard").keys
gives({ 11, "blue", 1, "top", 3, 0x52, "numpad0" }, colors.blue, colors[11], sides.top, sides[1], sides.forward, keys.numpad0, keys[0x52])
gives({ 0xFFFFFFF0, 0x80000000, 0xF8000000, 0xB, 0xA1CD, 0x80000001 }, bit32.bnot(15), bit32.lshift(3, 31), bit32.arshift(0x80000000, 4),
  bit32.extract(0xABCD, 8, 4), bit32.replace(0xABCD, 1, 8, 4), bit32.rrotate(3, 1))
gives({ 951782400, "2000-02-29" }, os.time({ year = 2000, month = 2, day = 29, hour = 0 }), os.date("%F", 951782400))

local note, tx = require("note"), require("transforms")
gives({ 70, 54, 60, 220.0, "C#1", 34, 24 }, note.midi("A#4"), note.midi("Gb3"), note.midi(261.626), note.freq("A3"), note.name(25),
  note.ticks(0), note.ticks(58))
assert(require("uuid").next():find("^%x+%-%x%x%x%x%-4%x%x%x%-[89ab]%x%x%x%-%x+$") and require("uuid").next() ~= require("uuid").next())
gives({ { 6, 7 }, true, false, 2, 3 }, tx.sub({ 5, 6, 7, 8 }, 2, -2), tx.begins({ 5, 6 }, { 6 }, -1), tx.begins({ 5, 6 }, { 5, 6 }, 1, 1),
  tx.first({ 5, 6, 7 }, { { 5, 7 }, { 6, 7 } }))
gives({ { 10, 14 }, { { 6, 7 } } }, tx.foreach({ 5, 6, 7 }, function(n) return n ~= 6 and 2 * n or nil end),
  tx.partition({ 5, 6, 7 }, function(n, index) return n > 5 and index, index + 1 end))

local seen = {}
for _ = 1, 6000 do
  local roll = math.random(6)
  seen[roll] = (seen[roll] or 0) + 1
end
assert(#seen == 6 and not seen[0] and math.min(table.unpack(seen)) > 900)

for _ = 1, 64 do
  assert(math.random(0, math.maxinteger) >= 0)
end
assert(("x"):rep(3001):gsub(".", "y") == ("y"):rep(3001))

-- A program's globals are the globals, and the libraries do not mind what it does with them.
score, type = 5, nil
assert(load("return score")() == 5 and text.padLeft("a", 2) == " a" and serialization.serialize({}) == "{}")

print("all passed")
