-- The signal queue, and all that waits on it: listeners, timers and threads. They run only while
-- the program itself waits. Times are in frames.

local system = require("kernel.hardware").system
local scheduler = require("kernel.scheduler")
local frame = system.frame

local MOST_SIGNALS = 256
local PULL_COST = 1 / 1024

---@class Handler
---@field callback function
---@field signal? string|true a signal's name, or true for any
---@field due? number the frame at which it runs with no signal
---@field interval? number
---@field times number how many more times it runs
---@field id? integer

local handlers = {
  ---The thread that is running, if one is.
  ---@type table?
  thread = nil,
  ---Set by Ctrl+Alt+C, to raise an error in the next wait.
  isInterrupted = false,
}
local queue = {}
---@type Handler[]
local all = {}
local lastId = 0

---@param seconds number? nil for ever
---@return number frames
function handlers.frames(seconds)
  -- So that 0.05 s is three frames, whichever way it was rounded.
  return math.max(math.ceil((seconds or math.huge) * system.frameRate - 1e-6), 0)
end

---@param name string
---@param ... any
---@return boolean fitted
function handlers.push(name, ...)
  if #queue >= MOST_SIGNALS then
    return false
  end
  queue[#queue + 1] = table.pack(name, ...)
  return true
end

---@param handler Handler
---@return integer id
function handlers.add(handler)
  lastId = lastId + 1
  handler.id = lastId
  all[#all + 1] = handler
  return lastId
end

---@param matches fun(handler: Handler): boolean
---@return Handler?
---@return integer? place
function handlers.find(matches)
  for place, handler in ipairs(all) do
    if matches(handler) then
      return handler, place
    end
  end
end

---@param id integer?
---@return boolean wasThere
function handlers.remove(id)
  local handler, place = handlers.find(function(handler) return handler.id == id end)
  if handler then
    handler.times = 0
    table.remove(all, place)
  end
  return handler ~= nil
end

---@return boolean
function handlers.areAllDone()
  return #all == 0
end

---Whether an error is the one that os.exit raises.
---@param problem any
---@return boolean
function handlers.isExit(problem)
  return type(problem) == "table" and rawget(problem, "reason") == "terminated"
end

---Deals with an error in a listener, a timer or a thread. The program carries on.
---@param problem any
function handlers.report(problem)
  if handlers.isExit(problem) then
    error(problem, 0)
  end
  pcall(require("event").onError, problem)
end

local function run(handler, signal)
  handler.times = handler.times - 1
  handler.due = handler.interval and frame() + handler.interval
  if handler.times <= 0 then
    handlers.remove(handler.id)
  end
  local arguments = handler.signal and signal or { n = 0 }
  local ok, result = pcall(handler.callback, table.unpack(arguments, 1, arguments.n))
  if not ok then
    handlers.report(result)
  elseif result == false then
    handlers.remove(handler.id)
  end
end

-- Waits for a signal, a handler's time or the deadline, and runs the handlers that are ready.
local function turn(deadline)
  if handlers.thread then
    local signal = scheduler.waitInThread(deadline)
    return signal.n > 0 and signal or nil
  elseif queue[1] then
    scheduler.spend(PULL_COST)
  else
    for _, handler in ipairs(all) do
      deadline = math.min(deadline, handler.due or math.huge)
    end
    scheduler.wait(math.max(deadline - frame(), 1), true)
  end
  if handlers.isInterrupted then
    handlers.isInterrupted = false
    error("interrupted", 0)
  end

  local signal = table.remove(queue, 1)
  -- A copy, since handlers add and remove handlers.
  for _, handler in ipairs(table.move(all, 1, #all, 1, {})) do
    local hears = signal and (handler.signal == true or handler.signal == signal[1])
    if handler.times > 0 and (hears or (handler.due or math.huge) <= frame()) then
      run(handler, signal)
    end
  end
  return signal
end

---The next signal that passes a filter, or nothing once the time is up.
---@param seconds number? nil for ever
---@param accepts? fun(...): any
---@return any ...
function handlers.pull(seconds, accepts)
  local deadline = frame() + handlers.frames(seconds)
  repeat
    local signal = turn(deadline)
    if signal and (not accepts or accepts(table.unpack(signal, 1, signal.n))) then
      return table.unpack(signal, 1, signal.n)
    end
  until frame() >= deadline
end

---Lets handlers run for a time, and at least until the next frame.
---@param seconds number
function handlers.sleep(seconds)
  local deadline = frame() + math.max(handlers.frames(seconds), 1)
  repeat
    turn(deadline)
  until frame() >= deadline
  -- The rest of this frame's input, so that a game receives all of it before it moves.
  for _ = 1, handlers.thread and 0 or #queue do
    if queue[1] then
      turn(deadline)
    end
  end
end

---@param isDone fun(): boolean
---@param seconds number? nil for ever
---@return boolean isDone
function handlers.waitUntil(isDone, seconds)
  local deadline = frame() + handlers.frames(seconds)
  while not isDone() and frame() < deadline do
    -- A thread is not woken when another ends, so it looks each frame.
    turn(handlers.thread and frame() + 1 or deadline)
  end
  return isDone()
end

return handlers
