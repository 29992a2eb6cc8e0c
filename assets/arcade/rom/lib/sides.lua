-- A block's sides by name, and their names by number.

local tables = require("kernel.tables")

return tables.assign(tables.numbered({ "bottom", "top", "back", "front", "right", "left", "unknown" }), {
  down = 0, up = 1, north = 2, south = 3, west = 4, east = 5,
  negy = 0, posy = 1, negz = 2, posz = 3, negx = 4, posx = 5, forward = 3,
})
