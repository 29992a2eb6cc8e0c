-- The character screen as a scrolling terminal with a cursor.

local fit = require("kernel.hardware").unicode.fit
local devices = require("kernel.devices")
local event = require("event")
local gpu = devices.gpu

local TAB_WIDTH = 8
local BLINK_SECONDS = 0.5
local ANSI_COLOURS = { [0] = 0x000000, 0xFF0000, 0x00FF00, 0xFFFF00, 0x0000FF, 0xFF00FF, 0x00B6FF, 0xFFFFFF }

local term = {}
local column, row, blinks = 1, 1, true
-- For escape sequences: the saved cursor, whether lines wrap, and one that the last write cut short.
local saved, isWrapping, unfinished = { 1, 1 }, true, ""

---@return true
function term.isAvailable() return true end
---@return table
function term.gpu() return gpu end
---@return string address
function term.screen() return devices.screen.address end
---@return string address
function term.keyboard() return devices.keyboard.address end
---There is only the one GPU, so this changes nothing.
function term.bind() end
---@return boolean
function term.getCursorBlink() return blinks end
---@param isOn boolean
function term.setCursorBlink(isOn) blinks = isOn end

---@return integer column
---@return integer row
function term.getCursor()
  return column, row
end

---@param newColumn number
---@param newRow number
function term.setCursor(newColumn, newRow)
  column, row = math.floor(newColumn), math.floor(newRow)
end

---@return integer width
---@return integer height
---@return integer offsetX
---@return integer offsetY
---@return integer column
---@return integer row
function term.getViewport()
  local width, height = gpu.getViewport()
  return width, height, 0, 0, column, row
end

---@return integer column
---@return integer row
---@return integer width
---@return integer height
function term.getGlobalArea()
  return 1, 1, gpu.getViewport()
end

function term.clear()
  local width, height = gpu.getResolution()
  gpu.fill(1, 1, width, height, " ")
  column, row = 1, 1
end

function term.clearLine()
  gpu.fill(1, row, gpu.getResolution(), 1, " ")
  column = 1
end

local function scrollIntoView()
  local width, height = gpu.getViewport()
  if row > height then
    gpu.copy(1, 1, width, height, 0, height - row)
    gpu.fill(1, 2 * height - row + 1, width, row - height, " ")
    row = height
  end
end

local function newLine()
  column, row = 1, row + 1
  scrollIntoView()
end

local function put(text, wraps)
  local offset, width = 0, gpu.getViewport()
  while offset < #text do
    local bytes, cells = fit(text, offset, wraps and math.max(width - column + 1, column == 1 and 2 or 0) or #text * 2)
    if bytes == 0 then
      newLine()
    else
      gpu.set(column, row, text:sub(offset + 1, offset + bytes))
      offset, column = offset + bytes, column + cells
    end
  end
end

local function setColours(codes)
  for _, code in ipairs(#codes > 0 and codes or { 0 }) do
    local colour = code == 39 and 0xFFFFFF or ANSI_COLOURS[code % 10] or 0x000000
    if code == 0 then
      gpu.setForeground(0xFFFFFF)
      gpu.setBackground(0x000000)
    elseif code == 7 then
      gpu.setBackground((gpu.setForeground(gpu.getBackground())))
    elseif code // 10 == 3 then
      gpu.setForeground(colour)
    elseif code // 10 == 4 then
      gpu.setBackground(colour)
    end
  end
end

-- 0 erases from the cursor on, 1 up to it, and 2 all.
local function eraseInLine(part)
  local first = part == 0 and column or 1
  gpu.fill(first, row, (part == 1 and column or gpu.getViewport()) - first + 1, 1, " ")
end

local function eraseInScreen(part)
  local width, height = gpu.getViewport()
  gpu.fill(1, 1, width, part > 0 and row - 1 or 0, " ")
  gpu.fill(1, row + 1, width, part ~= 1 and height or 0, " ")
  eraseInLine(part)
end

local function moveTo(numbers) row, column = math.max(numbers[1] or 1, 1), math.max(numbers[2] or 1, 1) end
local function save() saved = { row, column } end
local function restore() moveTo(saved) end

-- After ESC and a bracket.
local ESCAPES = {
  m = setColours,
  H = moveTo,
  f = moveTo,
  s = save,
  u = restore,
  h = function(numbers) isWrapping = isWrapping or numbers[1] == 7 end,
  l = function(numbers) isWrapping = isWrapping and numbers[1] ~= 7 end,
  A = function(numbers) row = math.max(row - (numbers[1] or 1), 1) end,
  B = function(numbers) row = row + (numbers[1] or 1) end,
  C = function(numbers) column = column + (numbers[1] or 1) end,
  D = function(numbers) column = math.max(column - (numbers[1] or 1), 1) end,
  J = function(numbers) eraseInScreen(numbers[1] or 0) end,
  K = function(numbers) eraseInLine(numbers[1] or 0) end,
}

local CONTROLS = {
  ["\0277"] = save,
  ["\0278"] = restore,
  ["\27D"] = function()
    row = row + 1
    scrollIntoView()
  end,
  ["\27E"] = newLine,
  ["\27M"] = function() row = math.max(row - 1, 1) end,
  ["\n"] = newLine,
  ["\r"] = function() column = 1 end,
  ["\t"] = function() column = column + TAB_WIDTH - (column - 1) % TAB_WIDTH end,
  ["\b"] = function() column = math.max(column - 1, 1) end,
  ["\a"] = function() devices.computer.beep() end,
}

-- Obeys the control character or escape sequence at a place, and returns the place after it.
local function obey(text, place)
  unfinished = text:match("^\27$", place) or text:match("^\27%[[%d;?]*$", place) or ""
  if unfinished ~= "" then
    return #text + 1
  end
  local parameters, letter, after = text:match("^\27%[%??([%d;]*)(%a)()", place)
  local numbers = {}
  for digits in (parameters and parameters ~= "" and parameters .. ";" or ""):gmatch("(%d*);") do
    numbers[#numbers + 1] = tonumber(digits) or 0
  end
  local control = text:match("^\27[78DEM]", place) or text:sub(place, place)
  local action = ESCAPES[letter] or CONTROLS[control]
  if action then
    action(numbers)
  end
  return after or place + math.max(#control, 1)
end

---Writes at the cursor, with ANSI codes for colour, moving and erasing.
---@param value any
---@param wraps? boolean true by default
function term.write(value, wraps)
  local text, place = unfinished .. tostring(value), 1
  scrollIntoView()
  while place <= #text do
    local control = text:find("[\0-\31]", place) or #text + 1
    put(text:sub(place, control - 1), isWrapping and wraps ~= false)
    place = obey(text, control)
  end
end

local function invertCursor()
  local isOnScreen, character, front, back = pcall(gpu.get, column, row)
  if isOnScreen then
    local foreground, background = { gpu.getForeground() }, { gpu.getBackground() }
    gpu.setForeground(back)
    gpu.setBackground(front)
    gpu.set(column, row, character)
    gpu.setForeground(table.unpack(foreground))
    gpu.setBackground(table.unpack(background))
  end
end

---As event.pull, and shows the cursor meanwhile.
---@param ... any
---@return any ...
function term.pull(...)
  local isShown = false
  local function blink()
    isShown = not isShown
    invertCursor()
  end
  blink()
  local timer = blinks and event.timer(BLINK_SECONDS, blink, math.huge)
  local signal = table.pack(event.pull(...))
  event.cancel(timer or 0)
  if isShown then
    blink()
  end
  return table.unpack(signal, 1, signal.n)
end

---Lets the player type a line. The options may also be fields of the first argument.
---@param history? table
---@param breaksLine? boolean true by default
---@param hint? string[]|fun(line: string, place: integer): string[]? what Tab offers
---@param pwchar? string shown in place of each character
---@return string|false|nil line with its line break; false after Ctrl+C, and nil after Ctrl+D
function term.read(history, breaksLine, hint, pwchar)
  history = history or {}
  if column >= gpu.getViewport() then
    newLine()
  end
  scrollIntoView()
  local options = { history = history, hint = hint or history.hint, pwchar = pwchar or history.pwchar }
  local line = require("kernel.line_editor")(term, options)
  if line and line ~= "" then
    history[#history + 1] = line
  end
  if breaksLine ~= false and history.dobreak ~= false then
    newLine()
  end
  return line and line .. "\n"
end

return term
