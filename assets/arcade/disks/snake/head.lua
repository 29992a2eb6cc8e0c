-- The snake's head: it is steered, and remembers its path for the pieces to follow.

local pixels = require("pixels")

local DIRECTIONS = {
  left = { x = -1, y = 0 },
  right = { x = 1, y = 0 },
  up = { x = 0, y = -1 },
  down = { x = 0, y = 1 },
}
local MOST_WAITING_TURNS = 2

-- The path is a list of straight legs. Each has the distance travelled before it began.
local head = { x = 0, y = 0, size = 10, speed = 0, travelled = 0, fraction = 0, legs = {}, turns = {} }

function head:beginLeg(direction)
  self.legs[#self.legs + 1] = { x = self.x, y = self.y, direction = direction, start = self.travelled }
end

function head:init()
  self:beginLeg(DIRECTIONS.right)
end

-- Where the head was this many pixels ago.
function head:pointBehind(behind)
  local distance, place = self.travelled - behind, #self.legs
  while place > 1 and self.legs[place].start > distance do
    place = place - 1
  end
  local leg = self.legs[place]
  return leg.x + leg.direction.x * (distance - leg.start), leg.y + leg.direction.y * (distance - leg.start)
end

function head:key(name)
  local direction = DIRECTIONS[name]
  local last = self.turns[#self.turns] or self.legs[#self.legs].direction
  -- Only a right angle is a turn, so the snake never reverses.
  local isTurn = direction and direction.x * last.x + direction.y * last.y == 0
  if isTurn and #self.turns < MOST_WAITING_TURNS then
    self.turns[#self.turns + 1] = direction
  end
end

function head:move(seconds)
  -- A second turn waits until the head is clear of its body, so a quick U-turn is safe.
  local isClear = #self.legs == 1 or self.travelled - self.legs[#self.legs].start >= self.size
  if self.turns[1] and isClear then
    self:beginLeg(table.remove(self.turns, 1))
  end
  -- By whole pixels, with the rest carried over, so that no seam opens between pieces.
  local whole, fraction = math.modf(self.fraction + self.speed * seconds)
  self.travelled, self.fraction = self.travelled + whole, fraction
  self.x, self.y = self:pointBehind(0)
end

function head:draw()
  pixels.rect(self.x, self.y, self.size, self.size, 0xFFFFFF)
end

return head
