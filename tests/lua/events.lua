local check, computer, event, thread = require("check"), require("computer"), require("event"), require("thread")
local gives = check.gives

local function frames(action, ...)
  local start = computer.uptime()
  action(...)
  return math.floor((computer.uptime() - start) * 60 + 0.5)
end
gives({ 1, 3, 6, 15, 30 }, frames(os.sleep, 0), frames(os.sleep, 0.05), frames(os.sleep, 0.1), frames(os.sleep, 0.25),
  frames(event.pull, 0.5, "never"))

event.push("other", 1)
event.push("my_a", 1, "x")
event.push("my_b", 2, "y")
gives({ "my_b", 2, "y" }, event.pull("my_.", nil, "y"))
event.push("a")
event.push("b", 5)
event.push("c", 6)
gives({ "b", 5 }, event.pullMultiple("c", "b"))
gives({ "c", 6 }, event.pullFiltered(1, function(_, value) return value == 6 end))

local heard = {}
local function listener(_, value)
  heard[#heard + 1] = value
  return value ~= "last"
end
assert(event.listen("ping", listener) and not event.listen("ping", listener))
for _, value in ipairs({ "first", "last", "unheard" }) do
  event.push("ping", value)
end
gives({ {} }, heard)
os.sleep(0)
gives({ { "first", "last" }, false }, heard, event.ignore("ping", listener))

local once, thrice, endless = 0, 0, 0
event.timer(0.1, function() once = once + 1 end)
event.timer(0.1, function() thrice = thrice + 1 end, 3)
local timer = event.timer(0.1, function() endless = endless + 1 end, math.huge)
os.sleep(1)
gives({ 1, 3, 10, true, false }, once, thrice, endless, event.cancel(timer), event.cancel(timer))

-- A coroutine sleeps without its resumer noticing, even inside pcall.
local counter = coroutine.wrap(function()
  for count = 1, 2 do
    pcall(os.sleep, 0.5)
    coroutine.yield(count)
  end
end)
gives({ 30, 2 }, frames(counter), counter())
check.fails("cannot wait", table.sort, { 1, 2 }, function() os.sleep(1) end)

local log = {}
local function worker(name, seconds)
  log[#log + 1] = name .. " starts"
  os.sleep(seconds)
  log[#log + 1] = name .. " hears " .. event.pull("bell")
end
local slow, quick, killed = thread.create(worker, "slow", 0.4), thread.create(worker, "quick", 0.1), thread.create(worker, "killed", 0)
killed:kill()
event.timer(0.3, function() event.push("bell") end, 2)
gives({ 18, "running", "dead" }, frames(thread.waitForAny, { slow, quick }), slow:status(), quick:status())
gives({ nil, "thread join timed out" }, slow:join(0.1))
assert(slow:join())
gives({ "slow starts", "quick starts", "killed starts", "quick hears bell", "slow hears bell" }, table.unpack(log))

local paused = thread.create(function()
  thread.current():suspend()
  log = "resumed"
end)
os.sleep(0.1)
assert(paused:status() == "suspended" and log ~= "resumed" and paused:resume() and paused:join() and log == "resumed")

-- A program that polls the clock is no runaway.
local deadline = computer.uptime() + 0.2
repeat until computer.uptime() >= deadline

event.push("other")
event.push("wanted", 1)
gives({ "wanted", 1 }, event.pull(nil, "wanted"))

-- The program waits for this, though its last line has run.
thread.create(function()
  os.sleep(0.2)
  print("all passed")
end)
