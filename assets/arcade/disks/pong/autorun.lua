-- Pong's intro and menu. It starts pong.lua with the choices as arguments.

local computer = require("computer")
local event = require("event")
local gpu = require("component").gpu
local keys = require("keyboard").keys
local term = require("term")

local WIDTH, HEIGHT = gpu.getResolution()
local GREEN, WHITE, DIM = 0x6EE696, 0xFFFFFF, 0x8C9CAC
local HERTZ = { up = 195, down = 220, column = 391, start = 440 }
local BLINK_SECONDS = 0.25
local HEADING_ROW = 9
-- What pong.lua exits with to come back here.
local BACK_TO_MENU = 2

local columns = {
  { x = 22, heading = "Difficulty", options = { "Easy", "Medium", "Hard" }, chosen = 1 },
  { x = 52, heading = "Speed", options = { "Slow", "Medium", "Fast" }, chosen = 2 },
}
local active = 1

local function centre(row, text, colour)
  gpu.setForeground(colour)
  gpu.set((WIDTH - utf8.len(text)) // 2 + 1, row, text)
end

local function beep(name)
  computer.beep(HERTZ[name], 0.05)
end

-- No sleep paces this: the GPU draws only so many cells a tick.
local function sweep(character)
  for y = 1, HEIGHT do
    for x = 1, WIDTH do
      gpu.set(x, y, character)
    end
  end
end

local function intro()
  gpu.setForeground(GREEN)
  sweep("?")
  sweep(" ")
  centre(HEIGHT // 2, "PONG", WHITE)
  -- A key cuts the title short, and is left for the menu.
  local signal = table.pack(event.pull(1.2, "key_down"))
  return signal[4]
end

local function drawColumn(column, showsHeading)
  gpu.setForeground(WHITE)
  gpu.set(column.x, HEADING_ROW, showsHeading and column.heading or (" "):rep(#column.heading))
  for place, option in ipairs(column.options) do
    local isChosen = place == column.chosen
    gpu.setForeground(isChosen and GREEN or DIM)
    gpu.set(column.x - 2, HEADING_ROW + 1 + place, (isChosen and "> " or "  ") .. option)
  end
end

local function drawColumns()
  local isLit = computer.uptime() // BLINK_SECONDS % 2 == 0
  for place, column in ipairs(columns) do
    drawColumn(column, place ~= active or isLit)
  end
end

local function moveCursor(code)
  local column = columns[active]
  if code == keys.up or code == keys.down then
    local step = code == keys.up and -1 or 1
    column.chosen = (column.chosen - 1 + step) % #column.options + 1
    drawColumns()
    beep(keys[code])
  elseif code == keys.left or code == keys.right then
    active = active % #columns + 1
    drawColumns()
    beep("column")
  end
end

-- Returns whether the player wants a game.
local function menu(code)
  term.clear()
  centre(4, "PONG", GREEN)
  centre(17, "Arrows choose.   S starts.   T quits.", WHITE)
  centre(20, "Left paddle: W and S.   Right paddle: ↑ and ↓.   Or touch a side.", DIM)
  centre(21, "The computer plays the other side, until a second player does.", DIM)
  while code ~= keys.s and code ~= keys.enter do
    if code == keys.t then
      return false
    end
    moveCursor(code)
    drawColumns()
    local untilBlink = BLINK_SECONDS - computer.uptime() % BLINK_SECONDS
    code = select(4, event.pull(untilBlink, "key_down"))
  end
  beep("start")
  return true
end

local firstKey = intro()
while menu(firstKey) do
  local _, _, exitCode = os.execute(("pong %d %d"):format(columns[1].chosen - 1, columns[2].chosen - 1))
  if exitCode ~= BACK_TO_MENU then
    break
  end
  firstKey = nil
end
gpu.setForeground(WHITE)
term.clear()
