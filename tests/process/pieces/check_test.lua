local maps = require "maps"
local support = require "support"

describe("the wiring of pieces", function()
  local folder
  before_each(function()
    folder = support.folder()
  end)
  after_each(function()
    folder:remove()
  end)

  it("is checked, with each mistake at its line, and no other type's `target`", function()
    folder:copy("pieces/fixtures/miswired", "m")
    local level, script = "m/assets/levels/hall.lua", "m/scripts/enemies/things.lua"
    local output, _, status = folder:run("check m")
    local expected = {
      { level, '"lever"', 'no actor is named "spike" (did you mean "spikes"?)' },
      { level, "rign", 'does not handle the event "rign" (did you mean "ring"?)' },
      { level, "gold_kye", 'nothing gives the item "gold_kye" (did you mean "gold_key"?)' },
      { level, "2s", 'it must be a number, not "2s"' },
      { level, "targte", '(did you mean "target"?)' },
      { level, "landign", 'no point or actor is named "landign" (did you mean "landing"?)' },
      { level, "acher", 'there is no type "acher" (did you mean "archer"?)' },
      { script, "spieks", 'no actor is named "spieks" (did you mean "spikes"?)' },
      { script, '"late_bel"', 'no actor is named "late_bel" (did you mean "late_bell"?)' },
    }
    local lines = output:gmatch("[^\n]+")
    for _, finding in ipairs(expected) do
      local line = lines()
      support.contains(line, folder:place(finding[1], finding[2]) .. ":")
      support.contains(line, finding[3])
    end
    assert.is_nil(lines())
    assert.equal(1, status)
  end)

  it("is checked for a piece that would do nothing, unless a script could see to it", function()
    folder:copy("pieces/fixtures/idle", "m")
    local level = "m/assets/levels/hall.lua"
    local expected = {
      { "hinge = true", 'base:door: "hinge" must be "left" or "right", not true' },
      { '"base:lift"', 'warning: base:lift: it has no "rise" or "stops", so it goes nowhere' },
      { "size =", 'warning: base:trigger: nothing reads the prop "size"' },
      {
        "toggle",
        'warning: base:switch: "gate" ignores the event "toggle"; it answers to use, open, close, lock, unlock',
      },
    }
    for i, finding in ipairs(expected) do
      expected[i] = ("%s: %s\n"):format(folder:place(level, finding[1]), finding[2])
    end
    assert.equal(table.concat(expected), (folder:run("check m")))
  end)

  it("is told to go in `props`, if it is beside them", function()
    local level = 'return { spawns = { { type = "base:door", position = vec3(), name = "gate" } } }'
    folder:mod("m", { ["assets/levels/a.lua"] = level })
    support.contains(
      folder:run("check m"),
      'there is no field "name"; write props = { name = ... }'
    )
  end)

  it("is checked in a map, at the entity's line", function()
    local map = maps.entity("worldspawn", { maps.FLOOR })
      .. maps.entity("base__relay", { origin = "0 0 0", targetname = "gate" })
    local line = support.count(map, "\n") + 1
    map = map
      .. maps.entity(
        "base__trigger",
        { name = "trap", target = "gaet", maps.brush(0, 0, 0, 64, 64, 64) }
      )
    folder:mod("m", { ["assets/levels/a.map"] = map }, 'dependencies = { "base" }')
    local problem =
      'base:trigger "trap": for "target", no actor is named "gaet" (did you mean "gate"?)'
    assert.equal(("m/assets/levels/a.map:%d: %s\n"):format(line, problem), (folder:run("check m")))
  end)

  it("does not take a map's lights for places to walk to, when a Lua level places it", function()
    folder:mod("m", {
      ["assets/maps/a.map"] = maps.entity("worldspawn", { maps.FLOOR })
        .. maps.entity("light", { origin = "0 0 200" }),
      ["assets/levels/a.lua"] = 'return { meshes = { { file = "maps/a.map" } } }',
    })
    assert.equal("", (folder:run("check m")))
  end)

  it("is an error in play if a teleporter's `to` names nothing", function()
    folder:write(
      "script.lua",
      [[
      aggro.world.load({})
      aggro.world.spawn("base:teleporter", vec3(0, 0, 0), { to = "moon" })
      aggro.world.spawn("base:player", vec3(0, 0, 0))
      aggro.sim.step(3)]]
    )
    support.contains(select(2, folder:run("sim script.lua")), 'no point or actor is named "moon"')
  end)

  it("is offered by `aggro fgd`, to a mod's own pieces too", function()
    local types = 'aggro.actor("trap", { extends = "base:trigger", once = true, teeth = 3 })'
    folder:mod("m", { ["scripts/enemies/trap.lua"] = types }, 'dependencies = { "base" }')
    local output = folder:run("fgd --mod m")
    local trap = assert(output:match("@SolidClass base%(Wired%) = m__trap .-\n%]"))
    support.contains(trap, 'once(choices) : "It works only once" : "true"')
    support.contains(trap, "\n  target(target_destination) : ")
    support.contains(trap, 'teeth(float) : "teeth" : "3"')
    assert.is_nil(trap:find("movement"))
    assert.truthy(output:find("@PointClass base%(PlacedWired%)[^\n]* = base__relay "))
    support.contains(output, "targetname(target_source)")
  end)
end)
