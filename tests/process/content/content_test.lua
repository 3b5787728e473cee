local support = require "support"
local contains = support.contains

local FLOOR = "v -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nf 1 2 3 4\n"

-- A floor mirrored in X under a parent scaled by 3, with a spawn and a point.
local GLTF = [[{ "asset": { "version": "2.0" }, "scene": 0, "scenes": [{ "nodes": [0] }],
  "nodes": [{ "scale": [3, 3, 3], "children": [1, 2, 3] }, { "mesh": 0, "scale": [-1, 1, 1] },
    { "name": "hen", "translation": [1, 0, 0], "rotation": [0, 0.7071068, 0, 0.7071068],
      "extras": { "spawn": "base:chicken", "health": 7, "mood": "calm", "tags": ["a", "b"], "waypoints": [ [1, 2, 3.5] ], "loot": { "eggs": 2 } } },
    { "name": "post_1", "translation": [0, 0, 1] }],
  "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
  "accessors": [{ "bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 6, "min": [-2, 0, -2], "max": [2, 0, 2] }],
  "bufferViews": [{ "buffer": 0, "byteLength": 72 }], "buffers": [{ "uri": "my%20floor.bin", "byteLength": 72 }] }]]
local CORNERS = ("f"):rep(18):pack(-2, 0, -2, -2, 0, 2, 2, 0, 2, -2, 0, -2, 2, 0, 2, 2, 0, -2)

describe("content", function()
  local folder
  before_each(function()
    folder = support.folder()
  end)
  after_each(function()
    folder:remove()
  end)

  it("loads an OBJ level, by path or from a mod", function()
    folder:write("floor.obj", FLOOR)
    folder:mod("a", { ["assets/levels/hall.obj"] = FLOOR })
    assert.equal("floor.obj\t10.0\t0\na:hall\t10.0\t0\n", (folder:sim("--mod a", function()
      for _, name in ipairs({ "floor.obj", "a:hall" }) do
        world.load(name)
        print(world.level(), aggro.nav.distance(vec3(-5, 0, 0), vec3(5, 0, 0)), #world.actors())
      end
    end)))
  end)

  it("loads a glTF level, with its transforms, spawns and points", function()
    folder:write("level.gltf", GLTF)
    folder:write("my floor.bin", CORNERS)
    assert.equal(
      "vec3(3, 0, 0)\t7\tcalm\t90\nvec3(0, 0, 3)\tvec3(0, 1, 0)\t10.0\n",
      (
        folder:sim("", function()
          world.load("level.gltf")
          local hen = world.find("hen")
          print(hen:position(), hen:health(), hen.props.mood, ("%.0f"):format(hen:forward():yaw()))
          assert(
            hen.props.tags[2] == "b"
              and hen.props.waypoints[1] == vec3(1, 2, 3.5)
              and hen.props.loot.eggs == 2
          )
          print(
            world.points("post")[1],
            aggro.physics.raycast(vec3(-5, 1, 1), vec3(-5, -1, 1)).normal,
            aggro.nav.distance(vec3(-5, 0, 0), vec3(5, 0, 0))
          )
        end)
      )
    )
  end)

  it("puts the player on a bare mesh's largest area", function()
    folder:write("floor.obj", FLOOR .. "v 50 4 50\nv 50 4 90\nv 90 4 90\nv 90 4 50\nf 5 6 7 8\n")
    folder:mod("a", {
      ["scripts/init.lua"] = function()
        aggro.patch("base:player").states.play.enter = function(self)
          print("at", self:position().y)
        end
      end,
    })
    local _, errors, status = folder:run("play --mod a --level floor.obj")
    contains(errors, "at\t4.0\n")
    assert.equal(0, status)
  end)

  local robot = support.read("assets/models/robot.glb")
  for name, bytes in pairs({
    ["empty.obj"] = "",
    ["words.obj"] = "this is not a mesh\n",
    ["index.obj"] = "v 0 0 0\nf 1 2 99\n",
    ["nan.obj"] = FLOOR:gsub("%-9", "nan"),
    ["huge.obj"] = FLOOR:gsub("9", "9e30"),
    ["cut.glb"] = robot:sub(1, 9000),
    ["noise.glb"] = robot:reverse(),
    ["alone.gltf"] = GLTF,
    ["torn.lua"] = "return { boxes = {",
    ["silent.lua"] = "",
    ["level.txt"] = FLOOR,
  }) do
    it("names a damaged level: " .. name, function()
      folder:write(name, bytes)
      local _, errors, status = folder:run("play --level " .. name)
      contains(errors, name)
      assert.equal(1, status)
    end)
  end

  it("names a missing or damaged model once, and plays on without it", function()
    folder:mod("a", {
      ["assets/models/cut.glb"] = robot:sub(1, 9000),
      ["scripts/init.lua"] = function()
        aggro.enemy("cut", { model = "models/cut.glb" })
        aggro.enemy("lost", { model = "models/cat.glb" })
      end,
    })
    local output, errors = folder:sim("--mod a", function()
      floor()
      for i = 1, 3 do
        world.spawn("a:cut", vec3(i, 0, 0))
        world.spawn("a:lost", vec3(-i, 0, 0))
      end
      sim.step(5)
      print(#sim.errors(), sim.screenshot("a.png"), (sim.screenshot("no/such/folder.png")))
    end)
    assert.equal("2\ttrue\tnil\n", output)
    assert.matches("a/scripts/init.lua:1: [^\n]*a/assets/models/cut.glb", errors)
    contains(
      errors,
      'a/scripts/init.lua:2: a has no model "models/cat.glb" (did you mean "models/cut.glb"?)'
    )
  end)

  it("draws a model's texture", function()
    folder:mod("a", {
      ["assets/models/sign.obj"] = "mtllib sign.mtl\nusemtl m\nv -9 0 0\nv 9 0 0\nv 9 9 0\nv -9 9 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n",
      ["assets/models/sign.mtl"] = "newmtl m\nKd 1 1 1\nmap_Kd sign.png\n",
    })
    folder:shell("convert -size 8x8 xc:lime xc:red -append a/assets/models/sign.png")
    folder:sim("--mod a", function()
      aggro.actor("sign", { model = "a:models/sign.obj", movement = "none" })
      world.spawn("sign", vec3())
      assert(sim.screenshot("a.png"))
    end)
    assert.is_true(folder:share("a.png", "g > 0.5 && r < 0.2", "200x40+540+80") > 0.9)
    assert.is_true(folder:share("a.png", "r > 0.5 && g < 0.2", "200x40+540+280") > 0.9)
  end)

  for _, name in ipairs({ "dungeon.obj", "nav_test.obj" }) do
    it("walks 500 routes on " .. name .. " in good time, and on the ground", function()
      local path = support.data("levels/" .. name) or pending("it needs AGGRO_TEST_DATA")
      local height = name == "dungeon.obj" and 10 or -2
      local output = folder:sim("", function()
        world.load(path)
        aggro.actor("walker", { speed = 4, solid = false })
        local start, trips, arrived = assert(aggro.nav.nearest(vec3(18, height, -20))), {}, 0
        for i = 1, 500 do
          local from, to = aggro.nav.random_point(start, 200), aggro.nav.random_point(start, 200)
          trips[i] = {
            walker = world.spawn("walker", from),
            to = to,
            limit = 1.5 * aggro.nav.distance(from, to) / 4 + 2,
          }
          trips[i].walker:move_to(to)
        end
        while next(trips) do
          sim.step(6)
          for i, trip in pairs(trips) do
            local feet = trip.walker:position()
            assert(
              aggro.physics.raycast(
                feet + vec3(0, 0.5, 0),
                feet - vec3(0, 0.3, 0),
                { actors = false, radius = 0.1 }
              )
            )
            local there = trip.walker:move_status() == "arrived"
              and trip.walker:distance_to(trip.to) < 0.5
            if there or world.time() > trip.limit then
              trips[i], arrived = nil, arrived + (there and 1 or 0)
            end
          end
        end
        print(arrived)
      end)
      assert.is_true(tonumber(output) >= 495, output)
    end)
  end
end)
