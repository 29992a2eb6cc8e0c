---@meta
-- For the type checker: what the terminal adds to Lua's own globals.

---Listeners and timers run meanwhile.
---@param seconds? number
function os.sleep(seconds) end
