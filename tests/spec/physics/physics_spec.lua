local scene = require "spec.scene"
local box, physics, step, input = scene.box, aggro.physics, aggro.sim.step, aggro.sim.input

describe("a ray", function()
  it("hits the nearest of the level and the actors", function()
    scene.floor({ box(-5, 0, 10, 5, 3, 11) })
    local from, to, target = vec3(0, 1, 0), vec3(0, 1, 20), scene.target(vec3(0, 0, 5))
    local hit = physics.raycast(from, to)
    assert.equal(target, hit.actor)
    assert.near(4.6, hit.distance, 1e-4)
    local wall = physics.raycast(from, to, { ignore = target })
    assert.near(vec3(0, 1, 10), wall.position, 1e-4)
    assert.same({ vec3(0, 0, -1) }, { wall.normal, wall.actor })
    assert.same(wall, physics.raycast(from, to, { ignore = { target } }))
    assert.near(9.5, physics.raycast(from, to, { actors = false, radius = 0.5 }).distance, 1e-4)
    assert.is_nil(physics.raycast(from, vec3(0, 9, 0)))
  end)
end)

describe("a projectile", function()
  it("hurts what it hits, tells its source, and never hits its source", function()
    scene.floor()
    local source, victim = scene.target(vec3(0, 0, 0)), scene.target(vec3(0, 0, 5.4))
    physics.fire({
      from = vec3(0, 1, 0),
      direction = vec3(0, 0, 9),
      speed = 10,
      damage = 7,
      source = source,
    })
    step(29)
    assert.equal(100, victim:health())
    step(2)
    assert.same({ 100, 93 }, { source:health(), victim:health() })
    local hit = aggro.sim.events("hit")[1]
    assert.same({ source, victim }, { hit.sender, hit.actor })
    assert.near(vec3(0, 1, 5), hit.position, 1e-3)
    assert.equal(source, aggro.sim.events("hurt")[1].source)
  end)

  it("does not pass through a thin wall at any speed, or outlive its lifetime", function()
    scene.floor({ box(-5, 0, 3, 5, 3, 3.01) })
    local behind, far = scene.target(vec3(0, 0, 5)), scene.target(vec3(0, 0, -12))
    physics.fire({ from = vec3(0, 1, 0), direction = vec3(0, 0, 1), speed = 5000, damage = 7 })
    physics.fire({
      from = vec3(0, 1, 0),
      direction = vec3(0, 0, -1),
      speed = 10,
      damage = 7,
      lifetime = 1,
    })
    step(120)
    assert.same({ 100, 100 }, { behind:health(), far:health() })
  end)

  it("falls in an arc", function()
    scene.floor()
    physics.fire({
      from = vec3(0, 5, 0),
      direction = vec3(1, 0, 0),
      speed = 10,
      gravity = 10,
      source = scene.target(vec3(0, 0, 9)),
    })
    step(70)
    assert.near(vec3(10, 0, 0), aggro.sim.events("hit")[1].position, 0.01)
  end)
end)

describe("a crate", function()
  before_each(scene.floor)

  it("falls, and a stack stays still through Bullet's rebuild", function()
    aggro.world.spawn("crate", vec3(0, 0, 0))
    local top = aggro.world.spawn("crate", vec3(0, 2, 0))
    step(400)
    local resting = top:position()
    assert.near(vec3(0, 0.8, 0), resting, 0.05)
    step(900)
    assert.near(resting, top:position(), 1e-3)
  end)

  it("falls when what it slept on is removed", function()
    local bottom, top =
      aggro.world.spawn("crate", vec3(0, 0, 0)), aggro.world.spawn("crate", vec3(0, 0.8, 0))
    step(300)
    bottom:remove()
    step(90)
    assert.near(0, top:position().y, 0.02)
  end)

  it("is knocked over by the player's shot, even when asleep", function()
    local crate = aggro.world.spawn("crate", vec3(0, 0, 5))
    aggro.world.spawn("player", vec3(0, 0, 0))
    step(300)
    input({ aim_pitch = -11, fire = true })
    step()
    input({ fire = false })
    step(180)
    assert.is_true(crate:up().y < 0.01)
  end)
end)

describe("the player", function()
  local function walk(level, ticks)
    scene.floor(level)
    local player = aggro.world.spawn("player", vec3(0, 0, 0))
    input({ forward = 1 })
    step(ticks)
    return player
  end

  it("walks at its speed, steps right, turns with its aim, and stops", function()
    local player = walk({}, 60)
    assert.near(vec3(0, 0, 4), player:velocity(), 0.01)
    input({ forward = 0, strafe = 1 })
    step(30)
    assert.near(vec3(-4, 0, 0), player:velocity(), 0.01)
    assert.near(vec3(0, 0, 1), player:forward(), 0.001)
    input({ forward = 1, strafe = 0, aim_yaw = 90 })
    step(30)
    assert.near(vec3(4, 0, 0), player:velocity(), 0.01)
    input({ forward = 0 })
    step(15)
    local stopped = player:position()
    step(700)
    assert.near(stopped, player:position(), 1e-3)
    assert.near(0, stopped.y, 1e-3)
  end)

  it("jumps once for each press", function()
    local player, highest = walk({}, 5), 0
    input({ jump = true, forward = 0 })
    for _ = 1, 180 do
      step()
      highest = math.max(highest, player:position().y)
    end
    assert.near(1.25, highest, 0.06)
    assert.is_true(player:grounded())
  end)

  it("goes up and down stairs without leaving them", function()
    local level = {}
    for i = 1, 6 do
      level[i] = box(-2, 0, 1 + i * 0.4, 2, i * 0.3, 20)
    end
    local player = walk(level, 90)
    assert.near(1.8, player:position().y, 0.01)
    input({ forward = -1 })
    for _ = 1, 130 do
      step()
      assert.is_true(player:grounded())
    end
    assert.near(0, player:position().y, 0.01)
  end)

  it("walks up 40 degrees and stands there, but not up 55", function()
    local function slope(degrees)
      return {
        ramps = {
          { from = vec3(0, 0, 2), to = vec3(0, 10 * math.tan(math.rad(degrees)), 12), width = 6 },
        },
      }
    end
    local player = walk(slope(40), 120)
    input({ forward = 0 })
    step(20)
    local stood = player:position()
    assert.near((stood.z - 2) * math.tan(math.rad(40)), stood.y, 0.02)
    assert.is_true(stood.z > 7)
    step(120)
    assert.near(stood, player:position(), 1e-3)
    assert.is_true(walk(slope(55), 240):position().y < 0.3)
  end)

  it("is stopped by a wall, a high step, a door and an enemy", function()
    assert.near(2.6, walk({ box(-5, 0, 3, 5, 3, 3.2) }, 120):position().z, 0.05)
    assert.near(0, walk({ box(-5, 0, 3, 5, 0.9, 9) }, 120):position().y, 0.05)
    local player = walk({}, 0)
    scene.actor(vec3(0, 0, 3), { movement = "none", box = vec3(4, 3, 0.2) })
    step(120)
    assert.near(2.5, player:position().z, 0.05)
    player = walk({}, 0)
    local enemy = scene.actor(vec3(0, 0, 3))
    step(120)
    assert.near(0.8, enemy:position().z - player:position().z, 0.05)
    assert.near(3, enemy:position().z, 0.1)
  end)

  it("shoves a crate", function()
    walk({}, 0)
    local crate = aggro.world.spawn("crate", vec3(0, 0, 2))
    step(90)
    assert.is_true((crate:position() - vec3(0, 0, 2)):length() > 0.8)
  end)

  it("walks through a crate that is not solid, which still lies on the floor", function()
    local player, crate =
      walk({}, 0), aggro.world.spawn("crate", vec3(0, 0.5, 2), { solid = false })
    step(90)
    assert.near(vec3(0, 0, 2), crate:position(), 0.02)
    assert.near(vec3(0, 0, 5.85), player:position(), 0.1)
  end)

  it("dies of falling out of the level, and can start again", function()
    aggro.world.load("yard")
    local player = aggro.world.player()
    player:teleport(vec3(90, 0, 0))
    scene.until_state(player, "dead", 400)
    assert.equal(1, #aggro.sim.events("player_died"))
    input({ restart = true })
    step(2)
    assert.same({ false, 100 }, { player:exists(), aggro.world.player():health() })
  end)
end)
