-- The editing behind term.read: one line, which scrolls sideways when it outgrows the screen.

local gpu = require("kernel.devices").gpu
local keys = require("keyboard").keys
local unicode = require("unicode")
local sub, len = unicode.sub, unicode.len

---@class LineOptions
---@field history string[]
---@field hint? string[]|fun(line: string, place: integer): string[]?
---@field pwchar? string

---Edits at the cursor until Enter. Ctrl+D gives nil, and Ctrl+C false.
---@param term table
---@param options LineOptions
---@return string|false|nil
return function(term, options)
  local left, row = term.getCursor()
  local room = math.max(gpu.getViewport() - left, 1)
  local before, after = "", ""
  local history, recalled = options.history, #options.history + 1
  local hints, hinted

  local function show()
    local head, tail = before, after
    if options.pwchar then
      local mask = sub(options.pwchar, 1, 1)
      head, tail = mask:rep(len(head)), mask:rep(len(tail))
    end
    head = unicode.reverse(unicode.wtrunc(unicode.reverse(head), room + 1))
    gpu.fill(left, row, room + 1, 1, " ")
    gpu.set(left, row, head .. tail)
    term.setCursor(left + unicode.wlen(head), row)
  end

  local function recall(step)
    recalled = math.min(math.max(recalled + step, 1), #history + 1)
    before, after = history[recalled] or "", ""
  end

  local function complete()
    local hint = options.hint
    if not hints then
      hints, hinted = type(hint) == "function" and hint(before .. after, len(before) + 1) or hint, 0
    end
    if type(hints) == "table" and #hints > 0 then
      hinted = hinted % #hints + 1
      before, after = hints[hinted], ""
    end
  end

  local edits = {
    [keys.back] = function() before = sub(before, 1, -2) end,
    [keys.delete] = function() after = sub(after, 2) end,
    [keys.left] = function() before, after = sub(before, 1, -2), sub(before, -1) .. after end,
    [keys.right] = function() before, after = before .. sub(after, 1, 1), sub(after, 2) end,
    [keys.home] = function() before, after = "", before .. after end,
    [keys["end"]] = function() before, after = before .. after, "" end,
    [keys.up] = function() recall(-1) end,
    [keys.down] = function() recall(1) end,
    [keys.tab] = complete,
  }

  while true do
    local name, _, typed, code = term.pull()
    local isEntered = false
    if name == "interrupted" then
      return false
    elseif name == "clipboard" then
      before, isEntered = before .. typed:match("^[^\r\n]*"), typed:find("\n") ~= nil
    elseif name == "key_down" then
      hints = code == keys.tab and hints or nil
      isEntered = code == keys.enter
      if typed == 4 and before .. after == "" then
        return nil
      elseif edits[code] then
        edits[code]()
      elseif typed >= 32 then
        before = before .. unicode.char(typed)
      end
    end
    if isEntered then
      edits[keys["end"]]()
    end
    show()
    if isEntered then
      return before
    end
  end
end
