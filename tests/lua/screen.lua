local check, colors, component, term = require("check"), require("colors"), require("component"), require("term")
local gives, fails, gpu = check.gives, check.fails, component.gpu

local function row(y, width)
  local text = ""
  for x = 1, width do
    text = text .. gpu.get(x, y)
  end
  return text
end

gives({ 80, 25 }, gpu.getResolution())
gives({ 160, 50 }, gpu.maxResolution())
fails("unsupported resolution", gpu.setResolution, 161, 50)
gives({ gpu.address, "gpu" }, component.list("gp")())
gives({}, component.list("gp", true)())
gives({ 80, 25 }, component.invoke(component.get(gpu.address:sub(1, 8)), "getResolution"))
assert(component.proxy(gpu.getScreen()) == component.screen and component.methods(gpu.address).fill)
fails("no primary 'redstone' available", function() return component.redstone end)

gives({ 0xFFFFFF }, gpu.setForeground(0x123456))
gpu.setBackground(colors.red, true)
gives({ 14, true }, gpu.getBackground())
gpu.set(1.9, 1.5, "héllo")
gives({ "é", 0x123456, 0xFF3333, nil, 14 }, gpu.get(2, 1))
gpu.setPaletteColor(14, 0x010203)
gives({ 0x010203, 14 }, gpu.setBackground(0))
fails("index out of bounds", gpu.get, 81, 1)
fails("invalid fill value", gpu.fill, 1, 1, 1, 1, "ab")

gpu.copy(1, 1, 5, 1, 2, 0)
gpu.set(-1, 2, "abcd")
gpu.set(4, 2, "xy", true)
gpu.fill(5, 2, 2, 2, "#")
gpu.set(1, 4, "アb")
gives({ "héhéllo", "cd x## ", "   y## ", "ア b" }, row(1, 7), row(2, 7), row(3, 7), row(4, 3))

-- Writing over half of a wide character blanks its other half.
local function over(draw, ...)
  gpu.set(1, 6, "アイウxy")
  draw(...)
  return row(6, 8)
end
gives({ " qイ ウ xy" }, over(gpu.set, 2, 6, "q"))
gives({ "q イ ウ xy" }, over(gpu.set, 1, 6, "q"))
gives({ "  イ ウ xy" }, over(gpu.set, 2, 6, " "))
gives({ " エ  ウ xy" }, over(gpu.set, 2, 6, "エ"))
gives({ "ア  qウ xy" }, over(gpu.set, 4, 5, " q", true))
gives({ " ## ウ xy" }, over(gpu.fill, 2, 6, 2, 1, "#"))
gives({ " エ エ  xy" }, over(gpu.fill, 2, 6, 3, 1, "エ"))
gives({ " エ  ウ xy" }, over(gpu.fill, 0, 6, 4, 1, "エ"))
gives({ " xy ウ xy" }, over(gpu.copy, 7, 6, 2, 1, -5, 0))
gives({ " ア イ ウ y" }, over(gpu.copy, 1, 6, 6, 1, 1, 0))
gives({ "ア イ ウ ア " }, over(gpu.copy, 1, 6, 1, 1, 6, 0))
gives({ " イ ウ xyy" }, over(gpu.copy, 1, 6, 8, 1, -1, 0))
gives({ "ア イ ウ xy" }, over(gpu.copy, 2, 6, 2, 1, 0, 0))
gives({ "ア   ウ xy" }, over(gpu.bitblt, 0, 4, 6, 1, 1, gpu.allocateBuffer(1, 1)))
gpu.freeAllBuffers()
term.setCursor(6, 6)
gives({ "ア イ  qxy" }, over(term.write, "q"))
gpu.setBackground(0x445566)
gpu.set(2, 6, "q")
gives({ " ", 0x123456, 0 }, gpu.get(1, 6))
gpu.setBackground(0)

local buffer = gpu.allocateBuffer(3, 1)
gives({ 1, 0 }, buffer, gpu.setActiveBuffer(buffer))
gpu.set(1, 1, "abc")
gpu.bitblt(0, 2, 5, 2, 1, buffer, 2, 1)
gives({ true, 0, " bc " }, gpu.freeBuffer(), gpu.getActiveBuffer(), row(5, 4))

gives({ true, false }, gpu.setResolution(10, 3), gpu.setResolution(10, 3))
gives({ "screen_resized", gpu.getScreen(), 10, 3 }, require("event").pull(0))
term.clear()
term.write("gone\na\tb\n0123456789AB")
gives({ "a       b ", "0123456789", "AB", 3, 3 }, row(1, 10), row(2, 10), row(3, 2), term.getCursor())
term.write("\r\27[32mG\27[0m\27[K")
gives({ "G", 0x00FF00, 0 }, gpu.get(1, 3))
gives({ "G ", 0xFFFFFF }, row(3, 2), (gpu.getForeground()))
term.clear()
term.write("\27[;5HX\0277\27[3;2fY\0278Z\27")
term.write("[3")
term.write("1mR\27[m\27EE\27[?7l0123456789\27[?7h")
gives({ "    XZR   ", "E012345678", " Y        " }, row(1, 10), row(2, 10), row(3, 10))
gives({ "R", 0xFF0000, 0 }, gpu.get(7, 1))

gpu.setActiveBuffer(gpu.allocateBuffer(4, 4))
gpu.setForeground(0x00FF00)
gpu.setResolution(2, 2)
gpu.freeBuffer()
gives({ 0xFFFFFF, 10, 3 }, gpu.getForeground(), gpu.getResolution())

-- 384 sets a tick, and 20 ticks a second.
local start = require("computer").uptime()
for _ = 1, 7680 do
  gpu.set(1, 1, "x")
end
assert(math.abs(require("computer").uptime() - start - 1) < 0.02)

gpu.setResolution(160, 50)
print("all passed")
