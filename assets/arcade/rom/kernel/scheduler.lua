-- Waiting. A wait is a yield with a marker, which each resume on the way passes outwards, so a
-- program's own coroutines can sleep without noticing.
---@diagnostic disable: duplicate-set-field -- it replaces standard functions on purpose

local isStopping = require("kernel.hardware").system.isStopping
local guard = require("kernel.guard")
local explain = require("kernel.trace").explain

local error, rawequal, type = error, rawequal, type
local isyieldable, resume, status, yield =
  coroutine.isyieldable, coroutine.resume, coroutine.status, coroutine.yield

-- OpenComputers' best processor has a call budget of 1.5 a tick, and a tick is three frames.
local BUDGET_PER_FRAME = 0.5

-- The markers. One suspends the whole machine, and the other only the nearest thread.
local MACHINE, THREAD = {}, {}

local scheduler = { THREAD = THREAD }
local spent = 0
local waiting = {}

-- False where Lua cannot yield, as inside table.sort.
local function passOut(...)
  return isyieldable() and yield(...)
end

local function settle(co, caught, ok, ...)
  local marker = ...
  if not ok then
    if isStopping() then
      guard.crash(co, marker)
    end
    return false, marker
  elseif rawequal(marker, MACHINE) or (rawequal(marker, THREAD) and caught ~= THREAD) then
    waiting[co] = true
    local answer = passOut(...)
    waiting[co] = nil
    return settle(co, caught, resume(co, answer))
  end
  return true, ...
end

---Resumes a coroutine until it yields for a reason of its own, or with the marker `caught`.
---@param co thread
---@param caught table?
---@param ... any
---@return boolean ok
---@return any ...
function scheduler.resume(co, caught, ...)
  if waiting[co] then
    return false, "cannot resume non-suspended coroutine"
  end
  return settle(co, caught, resume(co, ...))
end

---@return any answer
local function wait(...)
  return passOut(...) or error("cannot wait inside a sort, a finaliser or an error handler")
end

---@param frames number
---@param wakesOnSignal boolean
function scheduler.wait(frames, wakesOnSignal)
  wait(MACHINE, frames, wakesOnSignal)
end

---Puts the running thread aside until a signal comes, or a frame.
---@param deadline number
---@return table signal packed, and empty if none came
function scheduler.waitInThread(deadline)
  return wait(THREAD, deadline)
end

---Spends some of the frame's budget for hardware calls. Nothing else slows down a program that never
---sleeps.
---@param cost number
function scheduler.spend(cost)
  if spent + cost > BUDGET_PER_FRAME then
    passOut(MACHINE, 1, false)
  end
  spent = spent + cost
end

function scheduler.startFrame()
  spent = 0
end

local function explained(co, ok, ...)
  if ok then
    return true, ...
  end
  return false, explain(co, ...)
end

local function resumeForProgram(co, ...)
  if type(co) ~= "thread" then
    error("bad argument #1 to 'resume' (coroutine expected)")
  end
  return explained(co, scheduler.resume(co, nil, ...))
end

local function orRaise(ok, ...)
  if not ok then
    error(..., 0)
  end
  return ...
end

local create = guard.create
_G.coroutine.create = create
_G.coroutine.resume = resumeForProgram

function _G.coroutine.wrap(body)
  local co = create(body)
  return function(...)
    return orRaise(resumeForProgram(co, ...))
  end
end

function _G.coroutine.status(co)
  return waiting[co] and "normal" or status(co)
end

return scheduler
