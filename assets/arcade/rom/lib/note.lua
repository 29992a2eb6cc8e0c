-- Musical notes, as names such as "A#4", MIDI codes and hertz.

local note = {}

local NAMES = { [0] = "C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B" }
local STEPS = { C = 0, D = 2, E = 4, F = 5, G = 7, A = 9, B = 11 }
local SHIFTS = { [""] = 0, ["#"] = 1, B = -1 }
local A4_CODE, A4_HERTZ = 69, 440
local FIRST_BLOCK_CODE, BLOCK_TICKS = 34, 24

---@param tone string|number a name, or hertz
---@return integer code
function note.midi(tone)
  checkArg(1, tone, "string", "number")
  if type(tone) == "number" then
    return math.floor(A4_CODE + 12 * math.log(tone / A4_HERTZ, 2) + 0.5)
  end
  local letter, shift, octave = tone:upper():match("^([A-G])([#B]?)(%d)$")
  if not letter then
    error(("%q is not a note, such as A#4 or Gb3"):format(tone), 2)
  end
  return 12 * (math.floor(octave) + 1) + STEPS[letter] + SHIFTS[shift]
end

---@param tone string|number a name, or a MIDI code
---@return number hertz
function note.freq(tone)
  checkArg(1, tone, "string", "number")
  local code = type(tone) == "string" and note.midi(tone) or tone
  return A4_HERTZ * 2 ^ ((code - A4_CODE) / 12)
end

---@param code integer
---@return string
function note.name(code)
  return ("%s%d"):format(NAMES[code % 12], code // 12 - 1)
end

---From a note block's ticks to a MIDI code, or back.
---@param number integer
---@return integer
function note.ticks(number)
  local isCode = number >= FIRST_BLOCK_CODE
  local ticks = isCode and number - FIRST_BLOCK_CODE or number
  if ticks < 0 or ticks > BLOCK_TICKS then
    error("expected ticks from 0 to 24, or a code from 34 to 58", 2)
  end
  return isCode and ticks or ticks + FIRST_BLOCK_CODE
end

---@param tone string|number a name, or a MIDI code
---@param seconds? number
function note.play(tone, seconds)
  require("computer").beep(note.freq(tone), seconds)
end

return note
