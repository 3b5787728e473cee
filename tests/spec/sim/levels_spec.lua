local scene = require "spec.scene"
local world = aggro.world

describe("a level table", function()
  it("places points and spawns", function()
    world.load({
      boxes = { scene.box(-5, -1, -5, 5, 0, 5) },
      points = { post_10 = vec3(3, 0, 0), post_2 = vec3(2, 0, 0), exit = vec3(1, 0, 0) },
      spawns = {
        { type = "base:chicken", position = vec3(1, 0, 2), props = { yaw = 90, health = 9 } },
      },
    })
    assert.same({ vec3(2, 0, 0), vec3(3, 0, 0) }, world.points("post"))
    assert.equal(3, #world.points())
    local chicken = world.actors()[1]
    assert.same({ vec3(1, 0, 2), 9 }, { chicken:home(), chicken:health() })
    assert.near(vec3(1, 0, 0), chicken:forward(), 1e-6)
  end)

  it("places a mesh, turned and scaled", function()
    world.load({
      meshes = {
        { file = "spec/fixtures/block.obj", position = vec3(10, 0, 0), yaw = 45, scale = 10 },
      },
    })
    assert.near(
      10 - 4 * math.sqrt(2),
      aggro.physics.raycast(vec3(0, 4, 0), vec3(10, 4, 0)).position.x,
      0.01
    )
  end)

  it("stretches a mesh before it turns it", function()
    world.load({
      meshes = { { file = "spec/fixtures/block.obj", yaw = 90, scale = vec3(10, 5, 1) } },
    })
    assert.near(4, aggro.physics.raycast(vec3(0, 1, 9), vec3(0, 1, 0)).position.z, 0.05)
    assert.near(0.4, aggro.physics.raycast(vec3(9, 1, 0), vec3(0, 1, 0)).position.x, 0.05)
  end)

  it("collides with what is invisible, and not with what is only drawn", function()
    local from, to, up = vec3(-4, 0, 0), vec3(4, 0, 0), vec3(0, 0.5, 0)
    for key, wall in pairs({
      boxes = { min = vec3(-1, 0, -6), max = vec3(1, 4, 6), glow = 2 },
      ramps = { from = vec3(0, 0, -12), to = vec3(0, 6, 6), glow = "#ff8020" },
      meshes = { file = "spec/fixtures/block.obj", scale = vec3(2, 5, 20), tint = "#804020" },
    }) do
      for _, solid in ipairs({ true, false }) do
        local level = { boxes = { scene.box(-5, -1, -5, 5, 0, 5) }, ramps = {}, meshes = {} }
        wall.solid, wall.visible = solid, not solid
        table.insert(level[key], wall)
        world.load(level)
        assert.equal(solid, aggro.physics.raycast(from + up, to + up) ~= nil)
        assert.equal(solid, aggro.nav.path(from, to) == nil)
      end
    end
  end)

  it("names what is wrong with a light or a mesh's scale", function()
    for message, level in pairs({
      ['lights%[1%].*"position"'] = { lights = { { range = 4 } } },
      ['lights%[1%].*"range"'] = { lights = { { position = vec3(), range = 0 / 0 } } },
      ['"strength"'] = { lights = { { position = vec3(), strenght = 2 } } },
      ['meshes%[1%].*"scale"'] = {
        meshes = { { file = "spec/fixtures/block.obj", scale = vec3(1, 0, 1) } },
      },
    }) do
      assert.error_matches(function()
        world.load(level)
      end, message)
    end
  end)

  it("may set how high walkers climb", function()
    world.load({
      boxes = { scene.box(-5, -1, -5, 5, 0, 5), scene.box(0, 0, -5, 5, 1, 5) },
      climb = 1,
    })
    assert.truthy(aggro.nav.path(vec3(-3, 0, 0), vec3(3, 1, 0)))
  end)

  it("replaces the actors, the time and world.data, but not storage", function()
    world.load("yard")
    local robot = world.find("robot")
    aggro.sim.step(10)
    world.data.score, aggro.storage.best = 1, 2
    assert.equal("base:yard", world.level())
    scene.floor()
    assert.same(
      { false, {}, 0, {}, { best = 2 } },
      { robot:exists(), world.actors(), world.tick(), world.data, aggro.storage }
    )
  end)

  for expected, level in pairs({
    ['there is no level "yrad" %(did you mean "base:yard"%?%)'] = "yrad",
    ['there is no field "boxs" %(did you mean "boxes"%?%)'] = { boxs = {} },
    ['boxes%[1%]: "max" must be a vec3, not nil'] = { boxes = { { min = vec3(0, 0, 0) } } },
    ['boxes%[1%]: "max" must be above "min"'] = { boxes = { scene.box(0, 0, 0, 1, -1, 1) } },
    ['ramps%[1%]: "from" and "to" must differ'] = {
      ramps = { { from = vec3(0, 0, 0), to = vec3(0, 1, 0) } },
    },
    ['meshes%[1%]: base has no model "models/crat.glb" %(did you mean "models/crate.glb"'] = {
      meshes = { { file = "models/crat.glb" } },
    },
    ['spawns%[1%]: there is no type "knigt"'] = {
      spawns = { { type = "knigt", position = vec3(0, 0, 0) } },
    },
    ['spawns%[1%]: base:robot: "position" must be a finite'] = {
      spawns = { { type = "robot", position = vec3(0, 1 / 0, 0) } },
    },
  }) do
    it("is refused, leaving the old one, with: " .. expected, function()
      world.load("yard")
      assert.error_matches(function()
        world.load(level)
      end, "levels_spec.lua:%d+: .*" .. expected)
      aggro.sim.step()
      assert.is_true(world.find("robot"):alive())
    end)
  end
end)
