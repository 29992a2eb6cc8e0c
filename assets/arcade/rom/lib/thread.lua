-- Threads take turns: each runs until it waits, and each hears every signal.

local frame = require("kernel.hardware").system.frame
local guard = require("kernel.guard")
local handlers = require("kernel.handlers")
local processes = require("kernel.processes")
local scheduler = require("kernel.scheduler")
local explain = require("kernel.trace").explain

local thread = {}

---@class Thread
---@field package co thread
---@field package state "running"|"suspended"|"dead"
---@field package process Process
---@field package deadline number
---@field package handler integer?
local Thread = {}
Thread.__index = Thread

local step

local function schedule(self)
  local function wake(...)
    step(self, table.pack(...))
  end
  self.handler = handlers.add({ signal = true, due = self.deadline, times = 1, callback = wake })
end

function step(self, ...)
  local outer, outerProcess = handlers.thread, processes.current
  handlers.thread, processes.current, self.handler = self, self.process, nil
  local ok, marker, deadline = scheduler.resume(self.co, scheduler.THREAD, ...)
  handlers.thread, processes.current = outer, outerProcess

  self.deadline = marker == scheduler.THREAD and deadline or frame() + 1
  if coroutine.status(self.co) == "dead" then
    self:kill()
  elseif self.state == "running" then
    schedule(self)
  end
  if not ok then
    handlers.report(explain(self.co, marker))
  end
end

local function setAside(self, state)
  self.state = state
  handlers.remove(self.handler)
  if handlers.thread == self then
    scheduler.waitInThread(0)
  end
end

---@return "running"|"suspended"|"dead"
function Thread:status()
  return self.state
end

function Thread:kill()
  self.process.threads[self] = nil
  setAside(self, "dead")
end

---@return true? ok
---@return string? problem
function Thread:suspend()
  if self.state ~= "running" then
    return nil, "cannot suspend " .. self.state .. " thread"
  end
  setAside(self, "suspended")
  return true
end

---@return true? ok
---@return string? problem
function Thread:resume()
  if self.state ~= "suspended" then
    return nil, "cannot resume " .. self.state .. " thread"
  end
  self.state = "running"
  schedule(self)
  return true
end

---Gives it to a process, which then waits for it before ending.
---@param level? integer 0 or 1 for the running one, 2 for its parent
---@return Thread
function Thread:attach(level)
  self:detach()
  self.process = processes.current
  for _ = 2, level or 1 do
    self.process = self.process.parent or self.process
  end
  self.process.threads[self] = true
  return self
end

---Lets it outlive its process.
---@return Thread
function Thread:detach()
  self.process.threads[self] = nil
  return self
end

---@param seconds? number
---@return true? ok
---@return string? problem
function Thread:join(seconds)
  return thread.waitForAll({ self }, seconds)
end

---Runs the body at once, until it first waits.
---@param body function
---@param ... any
---@return Thread
function thread.create(body, ...)
  checkArg(1, body, "function")
  local self = setmetatable({ co = guard.create(body), state = "running", process = processes.current, deadline = 0 }, Thread)
  step(self:attach(), ...)
  return self
end

---@return Thread?
function thread.current()
  return handlers.thread
end

local function waitFor(threads, howMany, seconds)
  local function areEnoughDone()
    local done = 0
    for _, other in ipairs(threads) do
      done = done + (other:status() == "running" and 0 or 1)
    end
    return done >= howMany
  end
  if handlers.waitUntil(areEnoughDone, seconds) then
    return true
  end
  return nil, "thread join timed out"
end

---@param threads Thread[]
---@param seconds? number
---@return true? ok
---@return string? problem
function thread.waitForAll(threads, seconds)
  return waitFor(threads, #threads, seconds)
end

---@param threads Thread[]
---@param seconds? number
---@return true? ok
---@return string? problem
function thread.waitForAny(threads, seconds)
  return waitFor(threads, math.min(#threads, 1), seconds)
end

return thread
