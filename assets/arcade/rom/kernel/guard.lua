-- Makes sure that a program which is being stopped cannot carry on. Lua catches errors in pcall,
-- xpcall, load, finalisers and coroutine.resume; all but the last are guarded here.

local system = require("kernel.hardware").system
local trace = require("kernel.trace")

local isStopping, stop, charge = system.isStopping, system.stop, system.charge
local calls, explain, locate = trace.calls, trace.explain, trace.locate
local error, load, rawget, rawset, setmetatable, tostring, type, xpcall =
  error, load, rawget, rawset, setmetatable, tostring, type, xpcall
local create, resume, running, find = coroutine.create, coroutine.resume, coroutine.running, string.find
local getmetatable = getmetatable

-- A new coroutine restarts the hook's count, so each is charged one hook interval in advance.
local COROUTINE_COST = 250

local guard = { outcome = "error" }
local culprit, culpritProblem, culpritCalls

---Remembers the first failure. It allocates nothing, since memory may be what ran out.
---@param co thread
---@param problem any
function guard.blame(co, problem)
  if not culprit then
    culprit, culpritProblem = co, problem
  end
end

---Stops the machine because a coroutine died of an error.
---@param co thread
---@param problem any
function guard.crash(co, problem)
  guard.blame(co, problem)
  stop()
  error(problem, 0)
end

---Stops the machine with no error.
---@param outcome "end"|"reboot"
function guard.halt(outcome)
  guard.outcome = outcome
  guard.crash(running(), "the machine is shutting down")
end

---@return string message
---@return string[] calls
function guard.describe()
  local problem = explain(culprit, culpritProblem)
  local _, message = xpcall(tostring, function() return "an error that cannot be shown" end, problem)
  if not find(message, "^[^\n]-:%d+:") then
    message = locate(culprit, message)
  end
  return message, culpritCalls or calls(culprit)
end

---@param body function
---@return thread
function guard.create(body)
  charge(COROUTINE_COST)
  return create(body)
end

-- Runs where the error was raised, while that stack is still there to read.
local function onError(problem)
  local co = running()
  problem = explain(co, problem)
  if isStopping() and not culprit then
    culprit, culpritProblem, culpritCalls = co, problem, calls(co)
  end
  return problem
end

local function unlessStopping(ok, ...)
  if not ok and isStopping() then
    error(..., 0)
  end
  return ok, ...
end

function _G.pcall(body, ...)
  return unlessStopping(xpcall(body, onError, ...))
end

function _G.xpcall(body, handler, ...)
  if type(handler) ~= "function" then
    error("bad argument #2 to 'xpcall' (function expected, got " .. type(handler) .. ")")
  end
  -- After an error from the hook, Lua runs the handler with the hook off.
  local function handle(problem)
    problem = onError(problem)
    return isStopping() and problem or handler(problem)
  end
  return unlessStopping(xpcall(body, handle, ...))
end

-- Only text is loaded: bytecode is not checked, and could do anything.
function _G.load(chunk, name, _, ...)
  local source = chunk
  if type(chunk) == "function" then
    source = function()
      local piece = chunk()
      charge(type(piece) == "string" and #piece or 0)
      return piece
    end
  elseif type(chunk) == "string" then
    charge(#chunk)
  end
  return unlessStopping(load(source, name, "t", ...))
end
_G.string.dump = nil

-- Lua runs a finaliser with the hook off. So a program's object gets no finaliser. A proxy that is
-- collected with it calls the program's finaliser in a new coroutine, where the hook is on.
local standIns = setmetatable({}, { __mode = "k" })
local StandIn = {}

function StandIn.__gc(standIn)
  local finalise = rawget(standIn.metatable, "__gc")
  standIns[standIn.object] = nil
  if type(finalise) == "function" and not isStopping() then
    local co = guard.create(finalise)
    local ok, problem = resume(co, standIn.object)
    if not ok then
      guard.crash(co, problem)
    end
  end
end

function _G.setmetatable(object, metatable)
  local finalise
  if type(metatable) == "table" then
    finalise = rawget(metatable, "__gc")
  end
  if finalise == nil or type(object) ~= "table" then
    return setmetatable(object, metatable)
  end
  -- Nothing between these lines allocates, so no finaliser can run and put `__gc` back.
  rawset(metatable, "__gc", nil)
  setmetatable(object, metatable)
  rawset(metatable, "__gc", finalise)
  standIns[object] = standIns[object] or setmetatable({ object = object }, StandIn)
  standIns[object].metatable = metatable
  return object
end

-- The hardware's errors are userdata, whose shared metatable belongs to mlua.
function _G.getmetatable(object)
  if type(object) == "userdata" then
    return nil
  end
  return getmetatable(object)
end

return guard
