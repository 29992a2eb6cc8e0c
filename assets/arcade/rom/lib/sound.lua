-- Sounds that play while the program carries on.

local system = require("kernel.hardware").system

local sound = {}

---@param hertz number
---@param seconds number up to 5
---@param options? {wave?: "square"|"triangle"|"noise", to?: number} `to` is a pitch to slide to
function sound.play(hertz, seconds, options)
  options = options or {}
  system.play(options.wave or "square", hertz, options.to or hertz, seconds)
end

return sound
