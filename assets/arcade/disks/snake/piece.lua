-- One piece of the body. It is given the head, and its place behind it.

local pixels = require("pixels")

local piece = { x = 0, y = 0, size = 10, place = 1 }

function piece:move()
  self.x, self.y = self.head:pointBehind(self.place * self.size)
end

piece.start = piece.move

function piece:draw()
  pixels.rect(self.x, self.y, self.size, self.size, 0xFFFFFF)
end

return piece
