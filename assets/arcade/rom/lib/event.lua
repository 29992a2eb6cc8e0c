-- Waiting for signals, and listeners and timers, which run whenever the program waits.

local system = require("kernel.hardware").system
local handlers = require("kernel.handlers")

local event = { push = require("computer").pushSignal }

local function findListener(name, callback)
  return handlers.find(function(handler) return handler.signal == name and handler.callback == callback end)
end

---A callback that returns false is removed.
---@param name string
---@param callback fun(name: string, ...): boolean?
---@return integer|false id false if it was listening already
function event.listen(name, callback)
  checkArg(1, name, "string")
  checkArg(2, callback, "function", "table")
  return not findListener(name, callback) and handlers.add({ signal = name, callback = callback, times = math.huge })
end

---@param name string
---@param callback function
---@return boolean wasListening
function event.ignore(name, callback)
  local listener = findListener(name, callback)
  return handlers.remove(listener and listener.id)
end

---@param seconds number
---@param callback fun(): boolean?
---@param times? number once by default; math.huge for ever
---@return integer id
function event.timer(seconds, callback, times)
  checkArg(1, seconds, "number")
  checkArg(2, callback, "function", "table")
  checkArg(3, times, "number", "nil")
  local interval = handlers.frames(seconds)
  return handlers.add({ callback = callback, interval = interval, due = system.frame() + interval, times = math.max(times or 1, 1) })
end

---@param id integer a timer's or a listener's
---@return boolean wasThere
function event.cancel(id)
  return handlers.remove(id)
end

-- Each pull takes a time in front of its other arguments, or nil, or nothing.
local function splitTimeout(first, ...)
  if first == nil or type(first) == "number" then
    return first, table.pack(...)
  end
  return nil, table.pack(first, ...)
end

---event.pull([seconds,] [name, ...]): the name is a pattern, and nil matches any value.
---@param ... any
---@return any ...
function event.pull(...)
  local seconds, wanted = splitTimeout(...)
  return handlers.pull(seconds, function(name, ...)
    for place = 2, wanted.n do
      if wanted[place] ~= nil and wanted[place] ~= select(place - 1, ...) then
        return false
      end
    end
    return wanted[1] == nil or name:match(wanted[1])
  end)
end

---event.pullFiltered([seconds,] [accepts])
---@param ... any
---@return any ...
function event.pullFiltered(...)
  local seconds, filters = splitTimeout(...)
  return handlers.pull(seconds, filters[1])
end

---event.pullMultiple([seconds,] name, ...)
---@param ... any
---@return any ...
function event.pullMultiple(...)
  local seconds, names = splitTimeout(...)
  return handlers.pull(seconds, function(name)
    for place = 1, names.n do
      if names[place] and name:match(names[place]) then
        return true
      end
    end
    return names[1] == nil
  end)
end

---Called with an error from a listener, a timer or a thread. Replace it to handle those yourself.
---@param problem any
function event.onError(problem)
  system.warn(tostring(problem))
  local log = io.open("/tmp/event.log", "a")
  if log then
    log:write(tostring(problem), "\n")
    log:close()
  end
end

return event
