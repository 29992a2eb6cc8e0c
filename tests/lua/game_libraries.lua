local check, ecs, pixels, service = require("check"), require("ecs"), require("pixels"), require("service")
local gives = check.gives

local function picture()
  local width, height = pixels.size()
  local text = ""
  for place = 0, width * height - 1 do
    text = text .. pixels.get(place % width, place // width) .. (place % width == width - 1 and " " or "")
  end
  return text
end
pixels.open(5, 3)
pixels.line(-2, -1, 6, 3, 1)
pixels.rect(3.5, -1, 9, 2, 2)
pixels.draw(pixels.sprite({ "a.", "ab" }, { a = 3, b = 4 }), 0, 1, 1, true)
gives({ "10022 03100 43011 " }, picture())
pixels.draw(pixels.sprite({ "ab" }, { a = 5, b = 6 }), -1, 0, 2)
gives({ "56622 56600 43011 " }, picture())

local log = {}
local function script(hooks)
  local logged = { tags = {} }
  for _, hook in ipairs({ "init", "start", "move", "draw", "stop", "final" }) do
    logged[hook] = function(self, ...)
      log[#log + 1] = self.name .. "." .. hook
      return hooks[hook] and hooks[hook](self, ...)
    end
  end
  return logged
end
scripts = {}
for _, name in ipairs({ "sound", "parent" }) do
  io.open(name .. ".lua", "w"):write("return scripts.", name)
end
-- A service may have a library's name.
scripts.sound = script({ init = function(self) table.insert(self.tags, 1) assert(#self.tags == 1) end })
scripts.parent = script({
  init = function(self) self.layer = 1 end,
  start = function(self) self.child = service.start("sound", { name = "a" }) end,
  move = function(self, seconds)
    if seconds > 0 then
      assert(seconds == 1 / 60)
      service.destroy(self.child)
      service.create("sound", { name = "b" })
      service.quit()
    end
  end,
})
scripts.parent.name = "p"
service.run({ title = "Test", resolution = { 4, 4 }, entry = "parent" })
gives({ "p.init p.start a.init a.start p.move a.move a.draw p.draw p.move a.stop a.final b.init p.draw b.final p.stop p.final" },
  table.concat(log, " "))

local world, registry = ecs.world(), ecs.registry()
registry:define("place", function(settings) return settings end)
registry:define("drift", function(speed)
  return { update = function(_, entity, seconds) entity:get("place").x = entity:get("place").x + speed * seconds end }
end)
local level = { { place = { x = 0 }, drift = 2 }, { place = { x = 5 } }, { place = { x = 7 } } }
local mover, still, doomed = table.unpack(registry:load(world, level))
local visits = ""
world:addSystem(function()
  for entity in world:each("place") do
    visits = visits .. entity.id
    world:despawn(doomed)
    mover:remove("drift")
    still:add("frozen", true)
  end
end):addSystem(function() visits = visits .. "|" end)
world:tick(3)
world:tick(3)
gives({ "12|12|", 6, 0 }, visits, mover:get("place").x, level[1].place.x)
assert(#world:query("place") == 2 and world:query("place", "frozen")[1] == still and #world:query("drift") == 0)
check.fails("no component is registered as absent", registry.make, registry, "absent")

local Crate = ecs.prefab({ cargo = { items = { "ore" }, mass = 1 } })
local light, heavy = Crate:spawn(world), Crate:spawn(world, { cargo = { mass = 9 } })
light:get("cargo").items[1] = "gold"
gives({ { items = { "ore" }, mass = 9 }, 1 }, heavy:get("cargo"), Crate:spawn(world):get("cargo").mass)

print("all passed")
