local maps = require "maps"
local source = require "source"
local support = require "support"
local brush, entity, contains = maps.brush, maps.entity, support.contains

local WORLD = entity("worldspawn", { maps.FLOOR })
local SAY_START = source.text(function()
  aggro.patch("base:player").on.spawned = function(self)
    local at = self:position()
    print(("at %.2f %.2f %.2f facing %.0f"):format(at.x, at.y, at.z, self:forward():yaw()))
  end
end)

describe("a map", function()
  local folder
  before_each(function()
    folder = support.folder()
  end)
  after_each(function()
    folder:remove()
  end)

  it("places spawns with typed props, and points", function()
    folder:mod("a", {
      ["scripts/init.lua"] = 'aggro.actor("post", { movement = "none" })',
      ["assets/levels/hall.map"] = WORLD
        .. entity("a__post", {
          origin = "32 64 0",
          angle = "90",
          targetname = "12",
          health = "7",
          reach = "1.5",
          solid = "0",
          shy = "true",
          aim = "1 2 3.5",
          mood = "0x10",
          tags = "tall, red",
          model = "",
        })
        .. entity(
          "a__other",
          { origin = "0 0 0", angles = "0 -90 0", spawn = "post", name = "two" }
        )
        .. entity("func_wall", { spawn = "post", name = "gate", brush(64, 0, 0, 128, 16, 96) })
        .. entity("path_corner", { origin = "-32 0 16", targetname = "t1" })
        .. entity("info_point", { origin = "0 96 0", name = "exit" }),
    })
    folder:sim("--mod a", function()
      world.load("a:hall")
      local one, gate = world.find("12"), world.find("gate")
      local props = one.props
      assert(one:is("a:post") and one:position() == vec3(1, 0, -2) and one:forward().z < -0.999)
      assert(math.type(props.health) == "integer" and props.reach == 1.5 and props.mood == "0x10")
      assert(props.solid == false and props.shy == true and props.aim == vec3(1, 2, 3.5))
      assert(
        props.tags[1] == "tall" and props.tags[2] == "red" and not props.origin and not props.model
      )
      assert(world.find("two"):forward().z > 0.999)
      assert(gate:position() == vec3(3, 0, -0.25) and gate.props.box == vec3(2, 3, 0.5))
      assert(aggro.physics.raycast(vec3(3, 1, 5), vec3(3, 1, -5)).actor == gate)
      gate:remove()
      assert(not aggro.physics.raycast(vec3(3, 1, 5), vec3(3, 1, -5)))
      assert(
        world.points("path_corner")[1] == vec3(-1, 0.5, 0)
          and world.points("exit")[1] == vec3(0, 0, -3)
      )
      assert(#world.points() == 2)
    end)
  end)

  it("gives an actor its brushes unless its type has a model, in a box that fits them", function()
    local diagonal = [[{
      ( 0 0 0 ) ( 64 64 0 ) ( 0 0 1 ) a 0 0 0 1 1
      ( 8 -8 0 ) ( 8 -8 1 ) ( 72 56 0 ) a 0 0 0 1 1
      ( 0 0 0 ) ( 0 0 1 ) ( 8 -8 0 ) a 0 0 0 1 1
      ( 64 64 0 ) ( 72 56 0 ) ( 64 64 1 ) a 0 0 0 1 1
      ( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) a 0 0 0 1 1
      ( 0 0 96 ) ( 0 1 96 ) ( 1 0 96 ) a 0 0 0 1 1
    }]]
    folder:write(
      "a.map",
      WORLD
        .. entity("base__door", { name = "door", diagonal })
        .. entity("base__chicken", { name = "hen", brush(100, 0, 0, 132, 32, 32) })
        .. entity("base__trigger", { name = "zone", brush(-64, 0, 0, -32, 32, 32, "trigger") })
    )
    folder:sim("", function()
      world.load("a.map")
      local door = world.find("door")
      assert(door:has_socket("brushes") and not world.find("hen"):has_socket("brushes"))
      assert(type(world.find("zone").props.brushes) ~= "string")
      local hit = aggro.physics.raycast(vec3(0, 1, -2), vec3(2, 1, 0))
      assert(hit.actor == door and (hit.position - vec3(1, 1, -1)):length() < 1e-3)
    end)
  end)

  it("has walls only where its own game would", function()
    local function wall(texture)
      return brush(-16, -320, 0, 16, 320, 128, texture)
    end
    local omitted =
      entity("func_group", { _tb_type = "_tb_layer", _tb_id = 1, _tb_layer_omit_from_export = 1 })
    local function group(id, key, holder, ...)
      return entity("func_group", { _tb_type = "_tb_group", _tb_id = id, [key] = holder, ... })
    end
    local cases = {
      { true, entity("func_detail", { wall() }) },
      { true, entity("func_wall", { wall("{fence") }) },
      { true, entity("func_group", { wall("weapclip") }) },
      {
        true,
        omitted
          .. entity("func_group", { _tb_type = "_tb_layer", _tb_id = 2 })
          .. group(3, "_tb_layer", 2, wall()),
      },
      { false, omitted .. group(2, "_tb_layer", 1) .. group(3, "_tb_group", 2, wall()) },
      { false, omitted .. entity("no__such", { _tb_layer = 1 }) },
      { false, entity("trigger_hurt", { wall() }) },
      { false, entity("func_illusionary", { wall() }) },
      { false, entity("func_detail_illusionary", { wall() }) },
      { false, entity("func_group", { wall("*water1"), wall("hint"), wall("liquids/slime") }) },
    }
    local expected = {}
    for i, case in ipairs(cases) do
      folder:write(i .. ".map", WORLD .. case[2])
      expected[i] = ("%d\t%s\t%s\n"):format(i, case[1], case[1])
    end
    local count = #cases
    local output = folder:sim("", function()
      for i = 1, count do
        world.load(i .. ".map")
        local from, to = vec3(-5, 0, 0), vec3(5, 0, 0)
        print(
          i,
          aggro.physics.raycast(from + vec3(0, 1, 0), to + vec3(0, 1, 0)) ~= nil,
          not aggro.nav.path(from, to)
        )
      end
    end)
    assert.equal(table.concat(expected), output)
  end)

  it("has no floor inside a thick wall, and takes its worldspawn's settings", function()
    local step, tower = brush(160, -320, 0, 320, 320, 32), brush(-128, -128, 0, 128, 128, 960)
    folder:write(
      "a.map",
      entity(
        "worldspawn",
        { climb = "1.1", fog = "0.03 0.5 0.5 0.5", sky = "night_", maps.FLOOR, step, tower }
      )
    )
    folder:sim("", function()
      world.load("a.map")
      assert(aggro.nav.nearest(vec3()):length() > 4)
      assert(aggro.nav.path(vec3(-8, 0, 0), vec3(8, 1, 0)))
    end)
  end)

  it("finds textures in any case, and warns once of all that are missing", function()
    local brushes = { maps.FLOOR }
    for i, texture in ipairs({ "Stone/Brick", "near", "*pool", "lost1", "lost2", "sky1" }) do
      brushes[i + 1] = brush(i * 40, 0, 0, i * 40 + 32, 32, 32, texture)
    end
    folder:mod("a", { ["assets/levels/deep/hall.map"] = entity("worldspawn", brushes) })
    folder:shell([[cd a/assets; mkdir -p textures/stone; for file in textures/stone/brick.PNG \
      levels/deep/near.jpg 'textures/#pool.tga'; do convert -size 8x8 xc:red "$file"; done]])
    local _, errors = folder:sim("--mod a", 'world.load("a:deep/hall")')
    contains(
      errors,
      "warning: a/assets/levels/deep/hall.map: 2 textures are missing (lost1, lost2)"
    )
    assert.equal(1, support.count(errors, "warning"))
  end)

  it("leaves out an open brush and a patch, and names a bad spawn's line", function()
    local open = brush(0, 0, 0, 32, 32, 32):gsub("\n[^\n]*\n", "\n", 1)
    local patch = "{\npatchDef2\n{\nstone\n( 3 3 0 0 0 )\n(\n)\n}\n}\n"
    folder:write(
      "a.map",
      WORLD .. entity("func_group", { open, patch }) .. entity("base__troll2", {})
    )
    local _, errors = folder:sim("", 'io.stderr:write(select(2, pcall(world.load, "a.map")))')
    contains(errors, "a.map:14: this brush is left out")
    contains(errors, "a.map:22: its curved patches are left out")
    assert.matches('a.map:31: [^\n]*did you mean "base:troll"', errors)
  end)

  it("starts the player on its feet, at the start with a way to the most others", function()
    local island = brush(640, 0, -16, 768, 128, 0)
    folder:mod("a", { ["scripts/init.lua"] = SAY_START })
    folder:write(
      "a.map",
      entity("worldspawn", { maps.FLOOR, island })
        .. entity("info_player_start", { origin = "704 64 24" })
        .. entity("info_player_deathmatch", { origin = "64 32 24", angle = "180" })
        .. entity("info_player_deathmatch", { origin = "-64 0 24" })
    )
    contains(select(2, folder:run("play --mod a --level a.map")), "at 2.00 0.00 -1.00 facing -90")
  end)

  it("is playable as lqdm13.map, where a knight takes the stairs to the player", function()
    local path = support.data("levels/lqdm13.map") or pending("it needs AGGRO_TEST_DATA")
    folder:mod("a", { ["scripts/init.lua"] = SAY_START })
    local _, errors, status = folder:run("play --mod a --level " .. support.quote(path))
    contains(errors, "at 7.00 6.00 17.00")
    assert.same({ 0, 1 }, { status, support.count(errors, "warning") })
    folder:sim("", function()
      world.load(path)
      local starts = world.points("info_player_deathmatch")
      assert(#starts == 8)
      local player = world.spawn("base:player", starts[5], { health = 1e6 })
      local knight = world.spawn(
        "base:knight",
        starts[6],
        { sight_through_walls = true, sight_range = 60, sight_fov = 360 }
      )
      sim.step(30)
      local height = knight:position().y
      assert(math.abs(height - 6) < 0.1)
      assert(
        sim.step_until(function()
          local feet = knight:position()
          assert(math.abs(feet.y - height) < 0.61)
          assert(
            aggro.physics.raycast(
              feet + vec3(0, 0.5, 0),
              feet - vec3(0, 0.3, 0),
              { actors = false, radius = 0.1 }
            )
          )
          height = feet.y
          return player:health() < 1e6
        end, 3600),
        knight:state()
      )
      assert(height > 11 and math.abs(player:position().y - 12) < 0.1)
    end)
  end)
end)
