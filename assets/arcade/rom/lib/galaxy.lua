-- The galaxy outside the ship, and the map's selection.

local native = require("kernel.hardware").galaxy

local USUAL_LIMIT = 20

---@class Star
---@field id string
---@field name string
---@field sector [integer, integer]
---@field position_ly [number, number, number]
---@field class string
---@field kind string
---@field abs_mag number?
---@field temperature_k number
---@field mass_suns number
---@field radius_suns number

---@class Sector
---@field name string
---@field sector [integer, integer]
---@field count integer
---@field side_ly number
---@field stars Star[] brightest first

local galaxy = {
  ---By full name or id.
  ---@type fun(name: string): Star?, string?
  star = native.star,
  ---@type fun(): Star?
  selection = native.selection,
}

---galaxy.sector(x, y [, limit]) or galaxy.sector([name [, limit]]). With no name, the map's own.
---@param place? integer|string
---@param ... integer
---@return Sector? sector
---@return string? problem
function galaxy.sector(place, ...)
  local limit = ...
  if type(place) == "number" then
    place, limit = ("%d,%d"):format(place, ...), select(2, ...)
  end
  return native.sector(place, limit or USUAL_LIMIT)
end

---Selects a star on the map, which glides to it. With none, deselects.
---@param star? Star|string
---@return true? ok
---@return string? problem
function galaxy.select(star)
  return native.select(type(star) == "table" and star.id or star)
end

return galaxy
