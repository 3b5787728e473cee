-- Maps, as scripts, saves and `aggro check` meet them from outside.
local maps = require "maps"
local support = require "support"
local brush, entity, contains = maps.brush, maps.entity, support.contains

-- The fixture before_doors.save is of this map, from when its door and its lift did not move.
local MAP = entity("worldspawn", { maps.FLOOR })
  .. entity("func_door", { brush(280, 0, 0, 296, 64, 96) })
  .. entity("func_plat", { targetname = "lift", brush(-200, 0, 0, -136, 64, 64) })

describe("a Quake map", function()
  local folder
  before_each(function()
    folder = support.folder()
    folder:mod("m", { ["assets/levels/a.map"] = MAP }, 'dependencies = { "base" }')
  end)
  after_each(function()
    folder:remove()
  end)

  it("opens its doors for a player that is a fixed actor", function()
    folder:sim("--mod m", function()
      world.load("m:a")
      aggro.actor("dummy", { team = "player", movement = "none" })
      world.spawn("dummy", vec3(8, 0, -1))
      sim.step(60)
      assert(world.actors({ type = "base:func_door" })[1]:state() == "open")
    end)
  end)

  it("has the hash that was saved, as soon as it is loaded", function()
    folder:sim("--mod m", function()
      world.load("m:a")
      sim.step(5)
      local hash = sim.hash()
      assert(sim.save("a.save") and sim.load("a.save"))
      assert(sim.hash() == hash)
    end)
  end)

  it("gets its doors and lifts in a save from before they moved, once", function()
    folder:write("a.save", support.read("tests/process/quake/fixtures/before_doors.save"))
    folder:sim("--mod m", function()
      for _ = 1, 2 do
        assert(select("#", assert(sim.load("a.save"))) == 1)
        local doors = world.actors({ type = "base:func_door" })
        assert(#doors == 1 and #world.named("lift") == 1 and world.player():health() == 60)
        world.player():teleport(vec3(8, 0, -1))
        sim.step(60)
        assert(doors[1]:state() == "open")
        assert(sim.save("a.save"))
      end
    end)
  end)

  it("has the targets checked of entities that are no pieces", function()
    local map = MAP
      .. entity("path_corner", { origin = "0 0 0", targetname = "corner", target = "conrer" })
    folder:write("m/assets/levels/a.map", map)
    local output, _, status = folder:run("check m")
    contains(output, 'warning: path_corner: for "target", no entity is named "conrer" (did you')
    assert.equal(0, status)

    map = map .. entity("trigger_teleport", { target = "moon", brush(0, 0, 0, 64, 64, 64) })
    folder:write("m/assets/levels/a.map", map)
    output, _, status = folder:run("check m")
    contains(output, 'trigger_teleport: for "target", no entity is named "moon"')
    assert.equal(1, status)
  end)
end)
