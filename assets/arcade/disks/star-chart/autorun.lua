-- Charts a sector's brightest stars from above, and steers the map: an example of the galaxy module.

local event = require("event")
local galaxy = require("galaxy")
local gpu = require("component").gpu
local keys = require("keyboard").keys
local term = require("term")

local ROWS, FIRST_ROW = 18, 4
local CHART = { x = 41, y = FIRST_ROW, width = 38, height = ROWS }
local GREEN, WHITE, DIM, AMBER = 0x6EE696, 0xFFFFFF, 0x8C9CAC, 0xFFC46E
local CLASS_COLOURS = { O = 0x8CA6FF, B = 0xA6BFFF, A = 0xDCE4FF, F = 0xFFF7E6, G = 0xFFE9A0, K = 0xFFB86B, M = 0xFF7A50 }
local STEPS = { [keys.w] = { 0, -1 }, [keys.a] = { -1, 0 }, [keys.s] = { 0, 1 }, [keys.d] = { 1, 0 } }

local sector = assert(galaxy.sector(nil, ROWS))
local cursor, message = 1, ""

local function put(x, y, text, colour)
  gpu.setForeground(colour)
  gpu.set(x, y, text)
end

local function draw()
  term.clear()
  put(3, 2, ("%s, sector %d,%d: %d stars"):format(sector.name, sector.sector[1], sector.sector[2], sector.count), GREEN)
  gpu.setBackground(0x0A1A14)
  gpu.fill(CHART.x, CHART.y, CHART.width, CHART.height, " ")
  for place = #sector.stars, 1, -1 do
    local star = sector.stars[place]
    local across, down = star.position_ly[1] / sector.side_ly % 1, star.position_ly[3] / sector.side_ly % 1
    local x, y = CHART.x + 1 + across * (CHART.width - 2), CHART.y + down * CHART.height
    put(place == cursor and x - 1 or x, y, place == cursor and "[●]" or "•", CLASS_COLOURS[star.class:sub(1, 1)] or DIM)
  end
  gpu.setBackground(0x000000)
  for place, star in ipairs(sector.stars) do
    local line = ("%s %-27s %s"):format(place == cursor and "►" or " ", star.name, star.class)
    put(3, FIRST_ROW + place - 1, line, place == cursor and WHITE or DIM)
  end
  put(3, 23, message, AMBER)
  put(3, 24, "↑ ↓ choose   Enter shows on the map   W A S D next sector   F finds   T quits", DIM)
end

local function showOnMap(star)
  galaxy.select(star)
  message = star.name .. " is selected. Esc shows it on the map."
end

local function visit(found, problem)
  sector, cursor, message = found or sector, found and 1 or cursor, problem or ""
end

local function find()
  term.setCursor(1, 23)
  term.clearLine()
  gpu.setForeground(WHITE)
  term.write("  Star or sector: ")
  local name = io.read() or ""
  visit(galaxy.sector(name, ROWS))
  local star = galaxy.star(name)
  if star then
    showOnMap(star)
  end
end

repeat
  draw()
  local _, _, _, code = event.pull("key_down")
  if (code == keys.up or code == keys.down) and sector.stars[1] then
    cursor = (cursor - 1 + (code == keys.up and -1 or 1)) % #sector.stars + 1
  elseif code == keys.enter and sector.stars[cursor] then
    showOnMap(sector.stars[cursor])
  elseif STEPS[code] then
    visit(galaxy.sector(sector.sector[1] + STEPS[code][1], sector.sector[2] + STEPS[code][2], ROWS))
  elseif code == keys.f then
    find()
  end
until code == keys.t
term.clear()
