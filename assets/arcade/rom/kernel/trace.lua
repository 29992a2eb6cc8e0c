-- Where in the program's own files something happened. The ROM's calls are left out.

local cause = require("kernel.hardware").system.cause
local getinfo, running, type, tostring = debug.getinfo, coroutine.running, type, tostring
local match, sub, concat = string.match, string.sub, table.concat

local MOST_LEVELS, MOST_CALLS = 100, 20

local trace = {}

---The program's calls on a coroutine's stack, innermost first.
---@param co thread
---@param most? integer
---@return string[]
function trace.calls(co, most)
  local calls = {}
  for level = 0, MOST_LEVELS do
    local call = getinfo(co, level, "Sln")
    if not call or #calls == (most or MOST_CALLS) then
      break
    elseif call.what ~= "C" and sub(call.source, 1, 6) ~= "=[rom]" then
      local name = call.what == "main" and "the main chunk"
        or call.name and call.name ~= "?" and "function '" .. call.name .. "'"
        or "the function at line " .. call.linedefined
      calls[#calls + 1] = call.short_src .. ":" .. call.currentline .. ": in " .. name
    end
  end
  return calls
end

---The message, after the file and line of the program's innermost call.
---@param co thread
---@param message string
---@return string
function trace.locate(co, message)
  local call = trace.calls(co, 1)[1]
  return call and match(call, "^(.*:%-?%d+: )in ") .. message or message
end

---An error of the hardware or the ROM as a message about the program's line; any other as it is.
---@param co thread
---@param problem any
---@return any
function trace.explain(co, problem)
  local message = type(problem) == "userdata" and cause(problem)
    or type(problem) == "string" and match(problem, "^%[rom%] [%w_.]+:%d+: (.*)")
  return message and trace.locate(co, message) or problem
end

---@param co thread|any
---@param message? any
---@return any
local function traceback(co, message)
  if type(co) ~= "thread" then
    co, message = running(), co
  end
  if message ~= nil and type(message) ~= "string" and type(message) ~= "number" then
    return message
  end
  local heading = message and tostring(message) .. "\n" or ""
  return heading .. "stack traceback:\n\t" .. concat(trace.calls(co), "\n\t")
end

-- Programs pass this to xpcall. The rest of the library would undo the sandbox.
_G.debug = { traceback = traceback }

return trace
