-- One small level, made in each editor: a key, a trigger that wants it and opens two doors, and a
-- teleporter.
local gltf_writer = require "gltf_writer"
local maps = require "maps"
local support = require "support"

local function play()
  world.load("m:a")
  local player = world.spawn("base:player", vec3(0, 0, 0))
  local function visit(x, z)
    player:teleport(vec3(x, 0, z))
    sim.step(70)
  end
  local function show_doors()
    for _, door in ipairs(world.named("door")) do
      io.write(door:state(), " ")
    end
  end
  local door = world.named("door")[1]
  local box, at = door.props.box, door:position()
  io.write(("%.2f %.2f %.2f at %.2f %.2f: "):format(box.x, box.y, box.z, at.x, at.z))
  local wall = aggro.physics.raycast(vec3(5, 1, 0), vec3(5, 1, 9), { actors = false })
  io.write(wall and "a wall " or "")
  visit(-5, 0)
  show_doors()
  visit(0, -5)
  visit(-5, 0)
  show_doors()
  visit(-5, -5)
  io.write(
    ("%.1f %.1f %.0f"):format(player:position().x, player:position().z, player:forward():yaw())
  )
end

local PLAYED = "2.00 3.00 0.25 at 5.00 5.00: shut shut open open 8.0 -8.0 90"

local CUBE_CORNERS =
  { -1, -1, -1, 1, -1, -1, -1, 1, -1, 1, 1, -1, -1, -1, 1, 1, -1, 1, -1, 1, 1, 1, 1, 1 }
-- stylua: ignore
local CUBE_TRIANGLES = {
  0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4, 2, 6, 7, 2, 7, 3,
}
local QUARTER_TURN = { 0, 0.70710678, 0, 0.70710678 }

local function cube(name, translation, scale, extras)
  return { name = name, mesh = 0, translation = translation, scale = scale, extras = extras }
end

-- Every mesh is Blender's default cube, in red.
local function write_scene(folder, nodes)
  local writer = gltf_writer()
  local primitive = {
    attributes = { POSITION = writer:floats("VEC3", CUBE_CORNERS) },
    indices = writer:shorts("SCALAR", CUBE_TRIANGLES),
    material = 0,
  }
  table.insert(nodes, cube("Floor", { 0, -0.5, 0 }, { 10, 0.5, 10 }))
  writer:write(folder, "m/assets/levels/a", {
    nodes = nodes,
    meshes = { { primitives = { primitive } } },
    materials = { { pbrMetallicRoughness = { baseColorFactor = { 1, 0, 0, 1 } } } },
  })
end

describe("pieces are wired with no code", function()
  local folder
  before_each(function()
    folder = support.folder()
    folder:mod("m", {}, 'dependencies = { "base" }')
  end)
  after_each(function()
    folder:remove()
  end)

  local function assert_plays()
    assert.same({ PLAYED, "" }, { folder:sim("--mod m", play) })
    assert.same({ "", "", 0 }, { folder:run("check m") })
  end

  it("in Lua", function()
    folder:copy("pieces/fixtures/doors.lua", "a.lua")
    folder:write("m/assets/levels/a.lua", folder:read("a.lua"))
    assert_plays()
  end)

  it("in TrenchBroom", function()
    local trigger = { target = "door", event = "open", key = "key", once = "1" }
    trigger[1] = maps.brush(-192, -32, 0, -128, 32, 64, "trigger")
    local parts = {
      maps.entity("worldspawn", { maps.FLOOR }),
      maps.entity("base__door", { targetname = "door", maps.brush(128, -164, 0, 192, -156, 96) }),
      maps.entity("base__door", { targetname = "door", maps.brush(-32, -164, 0, 32, -156, 96) }),
      maps.entity("base__trigger", trigger),
      maps.entity("base__key", { origin = "0 160 0" }),
      maps.entity("base__teleporter", { origin = "-160 160 0", to = "landing" }),
      maps.entity("info_point", { origin = "256 256 0", targetname = "landing", angle = "0" }),
    }
    folder:write("m/assets/levels/a.map", table.concat(parts))
    assert_plays()
  end)

  it(
    "in Blender, where a mesh is its piece's box, and a property may point to an object",
    function()
      local trigger = { spawn = "base:trigger", event = "open", key = "key", once = 1 }
      trigger.target = { name = "door", type = "Object" }
      local teleporter = { spawn = "base:teleporter", to = "landing" }
      write_scene(folder, {
        cube("door", { 5, 1.5, 5 }, { 1, 1.5, 0.125 }, { spawn = "base:door" }),
        cube("door.001", { 0, 1.5, 5 }, { 1, 1.5, 0.125 }, { spawn = "base:door" }),
        cube("Cube", { -5, 1, 0 }, { 1, 1, 1 }, trigger),
        { name = "Empty", translation = { 0, 0, -5 }, extras = { spawn = "base:key" } },
        { name = "Empty.001", translation = { -5, 0, -5 }, extras = teleporter },
        { name = "landing", translation = { 8, 0, -8 }, rotation = QUARTER_TURN },
      })
      assert_plays()
    end
  )

  it("in Blender, where a door is drawn as its meshes, and a knight's stay in the level", function()
    local door = cube("door", { 0, 1.5, 5 }, { 0.125, 1.5, 1 }, { spawn = "base:door" })
    door.rotation, door.children = QUARTER_TURN, { 1 }
    write_scene(folder, {
      door,
      cube("upper leaf", { 0, 2, 0 }, { 1, 1, 1 }),
      cube("plinth", { 8, 0.5, -8 }, { 1, 0.5, 1 }, { spawn = "base:knight" }),
    })
    local output = folder:sim("--mod m", function()
      world.load("m:a")
      world.spawn("base:player", vec3(0, 0, 3))
      local leaf = world.find("door")
      local floor = aggro.physics.raycast(vec3(8, 9, -8), vec3(8, -9, -8), { actors = false })
      io.write(("%.0f %.1f %.1f"):format(leaf:forward():yaw(), leaf.props.box.y, floor.position.y))
      sim.step(2)
      sim.screenshot("with.png")
      assert(sim.save("a.save") and sim.load("a.save"))
      sim.screenshot("loaded.png")
      world.find("door"):remove()
      sim.screenshot("without.png")
    end)
    assert.equal("90 6.0 1.0", output)
    for picture, share in pairs({ with = 1, loaded = 1, without = 0 }) do
      assert.near(share, folder:share(picture .. ".png", "r>2*g", "200x100+540+150"), 0.01)
    end
  end)
end)
