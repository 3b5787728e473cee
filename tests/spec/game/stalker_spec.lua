local scene = require "spec.scene"
local watch = require "spec.game.watch"

local step, events, spawn = aggro.sim.step, aggro.sim.events, aggro.world.spawn

describe("the stalker", function()
  it("walks at 3 m/s from one marked point to another", function()
    local points = { a = vec3(-10, 0, -10), b = vec3(10, 0, -10), c = vec3(0, 0, 12) }
    scene.floor({ points = points })
    local stalker, visited = spawn("stalker", vec3(0, 0, 0)), {}
    assert.near(3, watch.top_speed(stalker, 120), 0.02)
    watch.till(function()
      for name, point in pairs(points) do
        visited[name] = visited[name] or stalker:distance_to(point) < 1.1
      end
      return visited.a and visited.b and visited.c
    end, 6000)
  end)

  it("roams the whole level if no points are marked", function()
    watch.big_floor()
    local stalker = spawn("stalker", vec3(0, 0, 0))
    watch.till(function()
      return stalker:distance_to(stalker:home()) > 30
    end, 6000)
  end)

  it("sees all round within 30 m, and never through a wall", function()
    watch.big_floor(scene.box(-5, 0, 5, 5, 3, 6))
    local stalker = spawn("stalker", vec3(0, 0, 0), { speed = 0 })
    local player = scene.target(vec3(0, 0, 8))
    step(10)
    player:teleport(vec3(0, 0, -30.5))
    step(10)
    assert.same({}, scene.states(stalker))
    player:teleport(vec3(0, 0, -29.5))
    scene.until_state(stalker, "look", 3)
  end)

  it("stops to watch beyond 20 m, walks on out of sight, and chases within 20", function()
    watch.big_floor()
    local stalker, player = spawn("stalker", vec3(0, 0, 0)), scene.target(vec3(-21, 0, 0))
    step(60)
    assert.same({ "look", 0 }, { stalker:state(), watch.speed(stalker) })
    assert.is_true(stalker:angle_to(player) < 1)
    player:teleport(vec3(-44, 0, 44))
    step(60)
    assert.equal("walk", stalker:state())
    assert.is_true(watch.speed(stalker) > 1)
    player:teleport(stalker:position() + vec3(19, 0, 0))
    scene.until_state(stalker, "chase", 3)
  end)

  it("pursues at 6 m/s, with five times the acceleration", function()
    local function gain_in_a_tick(stalker)
      watch.till(function()
        return watch.speed(stalker) > 0
      end, 10)
      local before = watch.speed(stalker)
      step()
      return watch.speed(stalker) - before
    end
    scene.floor()
    local walking = gain_in_a_tick(spawn("stalker", vec3(0, 0, 0)))
    scene.floor()
    local stalker = scene.facing("stalker", 18, { speed = 0 })
    assert.near(5, gain_in_a_tick(stalker) / walking, 0.1)
    assert.near(6, watch.top_speed(stalker, 60), 0.02)
  end)

  it("heads for the last seen place, and gives up after 5 s", function()
    scene.floor({ scene.box(-20, 0, -6, 20, 3, -5) })
    local stalker, player = scene.facing("stalker", 15)
    step(10)
    player:teleport(vec3(0, 0, -15))
    step(290)
    assert.equal("chase", stalker:state())
    assert.is_true(stalker:distance_to(vec3(0, 0, 15)) < 1)
    scene.until_state(stalker, "walk", 15)
  end)

  it("stands to strike once every 1.5 s, and misses one who steps away", function()
    scene.floor()
    local stalker, player = scene.facing("stalker", 1.5)
    local wounds = watch.wounds(player, 240)
    assert.same({ 90, 90 }, { wounds[2] - wounds[1], wounds[3] - wounds[2] })
    assert.same({ "attack", 0 }, { stalker:state(), watch.speed(stalker) })
    watch.till(function()
      return #events("attack_started") == 4
    end, 90)
    player:teleport(vec3(0, 0, 4))
    assert.same({}, watch.wounds(player, 80))
    player:hurt(100)
    scene.until_state(stalker, "walk", 3)
  end)

  it("loses 10 of its 100 health to each bullet, and is then removed", function()
    scene.floor()
    local stalker = scene.facing("stalker", 10, { speed = 0, chase_speed = 0 })
    watch.tap("fire")
    step(20)
    assert.equal(90, stalker:health())
    aggro.sim.input({ fire = true })
    step(125)
    assert.same({ false, 1 }, { stalker:exists(), #watch.sounds("stalker_death") })
  end)
end)
