-- The galaxy outside the ship, and the map's selection.

local native = require("kernel.hardware").galaxy

local USUAL_LIMIT = 20
local USUAL_ATLAS_LIMIT = 2000

---What the atlas says of a star, a body, a faction or a lane.
---@class Lore
---@field text string?
---@field fields table<string, string>?
---@field secret true?
---@field secret_text string?

---@class Star: Lore
---@field own_name string?
---@field faction string?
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

---@class Body: Lore
---@field name string
---@field kind "star"|"planet"|"moon"|"station"
---@field type string
---@field parent string?
---@field mass_kg number
---@field radius_km number
---@field gravity_m_s2 number
---@field temperature_k number
---@field semi_major_axis_km number?
---@field period_s number?
---@field atmosphere string?
---@field landable boolean
---@field habitable_zone boolean

---@class Faction: Lore
---@field name string
---@field colour integer 0xRRGGBB
---@field capital string? a star's id
---@field count integer

---@class Lane: Lore
---@field from string a star's id
---@field to string
---@field kind string

---@class Atlas
---@field title string
---@field stars Star[]
---@field factions Faction[]
---@field lanes Lane[]

---@class RouteRules
---@field lanes (boolean|string)? keep to lanes, or to those of one kind
---@field avoid string? a faction

---@param star? Star|string
---@return string?
local function id_of(star)
  if type(star) == "table" then
    return star.id
  end
  return star --[[@as string?]]
end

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
  return native.select(id_of(star))
end

---A star and all that orbits it, each body after its parent.
---@param star Star|string
---@return Body[]? bodies
---@return string? problem
function galaxy.system(star)
  return native.system(id_of(star))
end

---The stars of a route, both ends included. Along lanes it needs no range.
---@param from Star|string
---@param to Star|string
---@param jump_ly? number
---@param rules? RouteRules
---@return Star[]? stars
---@return string? problem
function galaxy.route(from, to, jump_ly, rules)
  local lanes, avoid = rules and rules.lanes, rules and rules.avoid
  local kinds = lanes == true and {} or lanes and { lanes } or nil
  return native.route({ id_of(from), id_of(to) }, jump_ly, kinds, { avoid })
end

---What the user has written, with at most `limit` stars and as many lanes.
---@param limit? integer
---@return Atlas
function galaxy.atlas(limit)
  local title, stars, factions, lanes = native.atlas(limit or USUAL_ATLAS_LIMIT)
  return { title = title, stars = stars, factions = factions, lanes = lanes }
end

return galaxy
