-- Catch the falling star. Change anything and save: the terminal starts the game again.
--
-- This file is a service: a table of properties, and hooks that are called for you.

local pixels = require("pixels")
local scores = require("scores")
local service = require("service")
local sound = require("sound")

local WIDTH, HEIGHT = table.unpack(service.config.resolution)
local SHIP_SPEED = 220 -- pixels a second
local SCALE = 3

-- A sprite is rows of characters, and a colour for each character that shows.
local SHIP = pixels.sprite({
  "#.......#",
  "##.....##",
  ".###o###.",
  "..#####..",
}, { ["#"] = 0x6EE1FF, o = 0xFFFFFF })

local game = { shipX = WIDTH / 2, score = 0 }

function game:dropStar()
  self.star = { x = math.random(10, WIDTH - 10), y = 0, speed = 60 + 8 * self.score }
end

-- Called once, as the game begins.
function game:start()
  self:dropStar()
end

-- Called every frame, with the seconds since the last one.
function game:move(seconds)
  if pixels.held("left") then
    self.shipX = math.max(self.shipX - SHIP_SPEED * seconds, 0)
  elseif pixels.held("right") then
    self.shipX = math.min(self.shipX + SHIP_SPEED * seconds, WIDTH)
  end

  self.star.y = self.star.y + self.star.speed * seconds
  if self.star.y > HEIGHT - 16 then
    local isCaught = math.abs(self.star.x - self.shipX) < 18
    self.score = isCaught and self.score + 1 or 0
    scores.submit(self.score) -- the best one is kept, and shown in the boot menu
    sound.play(isCaught and 880 or 110, 0.1)
    self:dropStar()
  end
end

-- Called every frame, on a cleared screen. Colours are 0xRRGGBB.
function game:draw()
  pixels.line(self.star.x, self.star.y - 12, self.star.x, self.star.y, 0x806020)
  pixels.rect(self.star.x - 2, self.star.y - 2, 5, 5, 0xFFE066)
  pixels.draw(SHIP, self.shipX - SHIP.width * SCALE / 2, HEIGHT - 16, SCALE)
  pixels.text(4, 2, ("← →   Score %d   Best %d"):format(self.score, scores.best() or 0), 0x6EE696)
end

return game
