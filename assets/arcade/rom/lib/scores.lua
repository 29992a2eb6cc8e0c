-- The disk's best score, which is kept and shown in the boot menu.

local system = require("kernel.hardware").system

return {
  ---@type fun(): integer?
  best = system.bestScore,
  ---Returns whether it is the best so far.
  ---@type fun(score: integer): boolean
  submit = system.submitScore,
}
