-- pong [DIFFICULTY] [SPEED], each 0, 1 or 2: draws a match and takes the players' input.

local computer = require("computer")
local event = require("event")
local gpu = require("component").gpu
local keyboard = require("keyboard")
local scores = require("scores")
local term = require("term")
local newMatch = require("match")
local keys = keyboard.keys

local difficulty, speed = ...
local PADDLE_CELLS = ({ ["0"] = 5, ["1"] = 3, ["2"] = 1 })[difficulty] or 5
local STEP_SECONDS = ({ ["0"] = 0.2, ["1"] = 0.1, ["2"] = 0.05 })[speed] or 0.1
local TICK_SECONDS = 0.05
-- A tap moves one cell, and a key held longer than this keeps moving.
local HOLD_SECONDS = 0.12
local BACK_TO_MENU = 2

local WIDTH, HEIGHT = gpu.getResolution()
local COURT = { width = WIDTH, top = 3, bottom = HEIGHT - 1 }
local WHITE, DIM, BORDER = 0xFFFFFF, 0x8C9CAC, 0x2E8C5A
local SIDE_COLOURS = { 0x6EE1FF, 0xFFC46E }
local PADDLE_FILLS = { 0x24708C, 0x8C6424 }
local CONTROLS = {
  { code = keys.w, side = 1, direction = -1 },
  { code = keys.s, side = 1, direction = 1 },
  { code = keys.up, side = 2, direction = -1 },
  { code = keys.down, side = 2, direction = 1 },
}

local match
-- The key that ended the match early, if one did.
local leftWith
-- The cells drawn last, to rub out.
local drawn = {}

local function centre(row, text, colour)
  gpu.setForeground(colour)
  gpu.set((WIDTH - #text) // 2 + 1, row, text)
end

local function drawCourt()
  term.clear()
  gpu.setForeground(BORDER)
  gpu.fill(1, COURT.top - 1, WIDTH, HEIGHT - 1, "#")
  gpu.fill(2, COURT.top, WIDTH - 2, COURT.bottom - COURT.top + 1, " ")
  centre(1, "M menu   T quits", DIM)
  drawn = {}
end

local function draw()
  for _, cell in ipairs(drawn) do
    gpu.fill(cell.x, cell.y, 1, cell.height, " ")
  end
  drawn = {}
  for side, entity in ipairs(match.world:query("place", "look")) do
    local place, look = entity:get("place"), entity:get("look")
    local cell = { x = place.x, y = place.y - look.reach, height = 2 * look.reach + 1 }
    gpu.setForeground(SIDE_COLOURS[side] or WHITE)
    gpu.setBackground(PADDLE_FILLS[side] or 0x000000)
    gpu.fill(cell.x, cell.y, 1, cell.height, look.character)
    gpu.setBackground(0x000000)
    drawn[#drawn + 1] = cell
    if entity:has("paddle") then
      local name = entity:has("robot") and "Computer" or "Player " .. side
      gpu.set(side == 1 and 3 or WIDTH - 13, 1, ("%s: %-2d"):format(name, entity:get("paddle").points))
    end
  end
end

local function onKey(name, _, _, code)
  if name == "key_down" and (code == keys.t or code == keys.m) then
    leftWith = code
  end
  for _, control in ipairs(CONTROLS) do
    if control.code == code and name == "key_up" then
      control.heldSince = nil
    elseif control.code == code and not control.heldSince then
      control.heldSince = computer.uptime()
      match:play(control.side, control.direction)
    end
  end
end

local function onTouch(_, _, x, y)
  local side = x <= WIDTH // 2 and 1 or 2
  local away = y - match.paddles[side]:get("place").y
  match:play(side, math.min(math.max(away, -1), 1))
end

local function moveHeldPaddles()
  for _, control in ipairs(CONTROLS) do
    if control.heldSince and computer.uptime() - control.heldSince > HOLD_SECONDS then
      match:play(control.side, control.direction)
    end
  end
end

local function playMatch()
  match = newMatch(COURT, PADDLE_CELLS, STEP_SECONDS)
  drawCourt()
  while not match.winner and not leftWith do
    moveHeldPaddles()
    local happened = match:tick(TICK_SECONDS)
    draw()
    if match.rally > 0 then
      scores.submit(match.rally)
    end
    -- A beep blocks, so it takes the place of the tick's sleep.
    if happened then
      local hertz = { serve = 247, point = 221, bounce = math.random(2) == 1 and 195 or 97 }
      computer.beep(hertz[happened], TICK_SECONDS)
    else
      os.sleep(TICK_SECONDS)
    end
  end
end

local function wantsAnother()
  local isRobot = match.paddles[match.winner]:has("robot")
  centre(10, isRobot and "The computer wins!" or "Player " .. match.winner .. " wins!", SIDE_COLOURS[match.winner])
  -- Long enough to let go of S, which also moves a paddle.
  os.sleep(1)
  centre(16, "S plays again", DIM)
  while not leftWith do
    local _, _, _, code = event.pull("key_down")
    if code == keys.s or code == keys.enter then
      return true
    end
  end
  return false
end

local LISTENERS = { key_down = onKey, key_up = onKey, touch = onTouch }
for name, listener in pairs(LISTENERS) do
  event.listen(name, listener)
end
repeat
  playMatch()
until leftWith or not wantsAnother()
for name, listener in pairs(LISTENERS) do
  event.ignore(name, listener)
end
gpu.setForeground(WHITE)
term.clear()
os.exit(leftWith == keys.m and BACK_TO_MENU or 0)
