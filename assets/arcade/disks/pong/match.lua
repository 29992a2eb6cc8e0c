-- The rules of one match, as entities and systems. Nothing here draws or reads a key.

local ecs = require("ecs")

local WINNING_SCORE = 10
local SERVE_SECONDS = 1
-- A paddle that moved this recently spins the ball.
local SPIN_SECONDS = 0.2
local ROBOT_STEP_SECONDS = 0.1
local ROBOT_MISS_CHANCE = 0.35
-- Sums of fractions of a second come out a hair short.
local HAIR = 1e-6

local Ball = ecs.prefab({
  place = { x = 0, y = 0 },
  look = { character = "O", reach = 0 },
  flight = { dx = 0, dy = 0, wait = 0 },
})

local Paddle = ecs.prefab({
  place = { x = 0, y = 0 },
  look = { character = "|", reach = 0 },
  paddle = { points = 0, isPlayed = false },
  -- A component with an update of its own: it forgets a move as time passes.
  swing = {
    direction = 0,
    age = 0,
    update = function(self, _, seconds)
      self.age = self.age + seconds
      if self.age > SPIN_SECONDS + HAIR then
        self.direction = 0
      end
    end,
  },
})

local function eitherWay()
  return math.random(2) * 2 - 3
end

local Match = {}
Match.__index = Match

function Match:centreBall()
  self.ball:add("place", { x = self.width // 2, y = (self.top + self.bottom) // 2 })
  self.ball:add("flight", { dx = 0, dy = 0, wait = SERVE_SECONDS })
  self.rally = 0
end

function Match:move(paddle, direction)
  local place, reach = paddle:get("place"), paddle:get("look").reach
  local y = math.min(math.max(place.y + direction, self.top + reach), self.bottom - reach)
  if y ~= place.y then
    place.y = y
    paddle:get("swing").direction, paddle:get("swing").age = direction, 0
  end
end

-- A person's move. The computer plays only a side that nobody has played.
function Match:play(side, direction)
  local paddle, other = self.paddles[side], self.paddles[3 - side]
  paddle:remove("robot"):get("paddle").isPlayed = true
  if not other:get("paddle").isPlayed and not other:has("robot") then
    other:add("robot", { wait = 0 })
  end
  self:move(paddle, direction)
end

-- The row that the ball is on after one more step, and which way it is then going.
function Match:nextRow(y, dy)
  if y + dy < self.top or y + dy > self.bottom then
    dy = -dy
  end
  return y + dy, dy
end

-- Where the robot means to be when the ball arrives. Sometimes that is just too far from it.
function Match:aim(paddle)
  local ball, reach = self.ball:get("place"), paddle:get("look").reach
  local y, dy = ball.y, self.ball:get("flight").dy
  for _ = 1, math.abs(paddle:get("place").x - ball.x) do
    y, dy = self:nextRow(y, dy)
  end
  if math.random() < ROBOT_MISS_CHANCE then
    return y + (reach + 1) * (2 * y < self.top + self.bottom and 1 or -1)
  end
  return y + math.random(-reach, reach)
end

function Match:steerRobots(seconds)
  for paddle in self.world:each("robot") do
    local robot, place = paddle:get("robot"), paddle:get("place")
    local away = (place.x - self.ball:get("place").x) * self.ball:get("flight").dx
    local isComing = away > 0 and away < 0.6 * self.width
    robot.target = isComing and (robot.target or self:aim(paddle)) or nil
    robot.wait = robot.wait - seconds
    local target = robot.target or (self.top + self.bottom) // 2
    if robot.wait < HAIR and target ~= place.y then
      robot.wait = ROBOT_STEP_SECONDS
      self:move(paddle, target > place.y and 1 or -1)
    end
  end
end

function Match:stepBall()
  local place, flight = self.ball:get("place"), self.ball:get("flight")
  local side = flight.dx < 0 and 1 or 2
  local paddle = self.paddles[side]
  local y, dy = self:nextRow(place.y, flight.dy)
  local bounces = dy ~= flight.dy

  if place.x + flight.dx == paddle:get("place").x then
    if math.abs(y - paddle:get("place").y) <= paddle:get("look").reach then
      local spin = paddle:get("swing").direction
      y, dy = self:nextRow(place.y, spin ~= 0 and spin or dy)
      flight.dx, bounces, self.rally = -flight.dx, true, self.rally + 1
    end
  elseif place.x + flight.dx <= 1 or place.x + flight.dx >= self.width then
    local scorer = self.paddles[3 - side]:get("paddle")
    scorer.points = scorer.points + 1
    self.winner = scorer.points == WINNING_SCORE and 3 - side or nil
    self.happened = "point"
    return self:centreBall()
  end
  place.x, place.y, flight.dy = place.x + flight.dx, y, dy
  self.happened = bounces and "bounce" or nil
end

function Match:flyBall(seconds)
  local flight = self.ball:get("flight")
  flight.wait = flight.wait - seconds
  if flight.wait > HAIR then
    return
  end
  flight.wait = self.stepSeconds
  if flight.dx == 0 then
    flight.dx, flight.dy, self.happened = eitherWay(), eitherWay(), "serve"
  else
    self:stepBall()
  end
end

-- Returns "serve", "bounce" or "point" if one happened.
function Match:tick(seconds)
  self.happened = nil
  self.world:tick(seconds)
  return self.happened
end

-- `court` has the width, and the top and bottom rows inside the border.
return function(court, paddleCells, stepSeconds)
  local self = setmetatable({ width = court.width, top = court.top, bottom = court.bottom }, Match)
  self.world, self.stepSeconds, self.paddles = ecs.world(), stepSeconds, {}
  for side, x in ipairs({ 3, court.width - 2 }) do
    local place = { x = x, y = (court.top + court.bottom) // 2 }
    self.paddles[side] = Paddle:spawn(self.world, { place = place, look = { reach = paddleCells // 2 } })
  end
  self.paddles[2]:add("robot", { wait = 0 })
  self.ball = Ball:spawn(self.world)
  self:centreBall()
  self.world:addSystem(function(_, seconds) self:steerRobots(seconds) end)
  self.world:addSystem(function(_, seconds) self:flyBall(seconds) end)
  return self
end
