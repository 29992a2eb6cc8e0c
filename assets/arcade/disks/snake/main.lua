-- The game: the apple, the score, and the screens before and after.

local pixels = require("pixels")
local scores = require("scores")
local service = require("service")
local sound = require("sound")

local WIDTH, HEIGHT = table.unpack(service.config.resolution)
local APPLE_SIZE = 15
local YELLOW, GREEN, RED, DIM, WALL = 0xFFFF00, 0x6EE696, 0xFF6E5A, 0x8C9CAC, 0x2E8C5A
-- In pixels a second. Full speed is 5 pixels a frame at 60 frames a second.
local FIRST_SPEED, SPEED_PER_APPLE, FULL_SPEED = 160, 10, 300
-- The first pieces touch the head whenever it turns.
local HARMLESS_PIECES = 3

-- Drawn over the snake.
local main = { layer = 1, state = "title", score = 0, pieces = {} }

local function overlap(a, b)
  return a.x < b.x + b.size and b.x < a.x + a.size and a.y < b.y + b.size and b.y < a.y + a.size
end

function main:placeApple()
  repeat
    self.apple = { x = math.random(0, WIDTH - APPLE_SIZE), y = math.random(0, HEIGHT - APPLE_SIZE), size = APPLE_SIZE }
  until not overlap(self.apple, self.head)
end

function main:newGame()
  for _, piece in ipairs(self.pieces) do
    service.destroy(piece)
  end
  if self.head then
    service.destroy(self.head)
  end
  self.head = service.start("head", { x = WIDTH // 2, y = HEIGHT // 2, speed = FIRST_SPEED })
  self.state, self.score, self.pieces, self.isBest = "playing", 0, {}, false
  self:placeApple()
  sound.play(330, 0.12, { wave = "triangle", to = 660 })
end

function main:eat()
  self.score = self.score + 1
  self.isBest = scores.submit(self.score) or self.isBest
  self.pieces[self.score] = service.start("piece", { head = self.head, place = self.score })
  self.head.speed = math.min(self.head.speed + SPEED_PER_APPLE, FULL_SPEED)
  self:placeApple()
  sound.play(620, 0.08, { to = 1240 })
end

function main:hasCrashed()
  local head = self.head
  for place = HARMLESS_PIECES + 1, #self.pieces do
    if overlap(head, self.pieces[place]) then
      return true
    end
  end
  return head.x < 0 or head.y < 0 or head.x + head.size > WIDTH or head.y + head.size > HEIGHT
end

function main:key(name)
  if name == "enter" then
    self:newGame()
  elseif name == "t" then
    service.quit()
  end
end

function main:move()
  if self.state ~= "playing" then
    return
  elseif self:hasCrashed() then
    self.state, self.head.speed = "over", 0
    sound.play(1800, 0.45, { wave = "noise", to = 120 })
  elseif overlap(self.head, self.apple) then
    self:eat()
  end
end

local function centre(y, text, colour, scale)
  pixels.text((WIDTH - pixels.textWidth(text, scale)) // 2, y, text, colour, scale)
end

function main:draw()
  local best = "BEST " .. (scores.best() or 0)
  pixels.frame(0, 0, WIDTH, HEIGHT, WALL)
  if self.state == "title" then
    centre(150, service.config.title, GREEN, 4)
    centre(250, "Enter starts. The arrows steer. T quits.", DIM)
    centre(290, best, GREEN, 2)
    return
  end
  pixels.text(10, HEIGHT - 24, "SCORE " .. self.score, GREEN)
  pixels.text(WIDTH - 10 - pixels.textWidth(best), HEIGHT - 24, best, DIM)
  pixels.rect(self.apple.x, self.apple.y, APPLE_SIZE, APPLE_SIZE, YELLOW)
  if self.state == "over" then
    pixels.rect(86, 160, 340, 180, 0x081014)
    pixels.frame(86, 160, 340, 180, WALL)
    centre(180, "GAME OVER", RED, 3)
    centre(245, (self.isBest and "NEW BEST " or "SCORE ") .. self.score, GREEN, 2)
    centre(300, "Enter plays again. T quits.", DIM)
  end
end

return main
