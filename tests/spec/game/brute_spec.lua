local scene = require "spec.scene"
local watch = require "spec.game.watch"

local step, spawn = aggro.sim.step, aggro.world.spawn

describe("the brute", function()
  local function notices(position, ...)
    watch.big_floor(...)
    local brute = spawn("brute", vec3(0, 0, 0))
    scene.target(position)
    step(5)
    return brute:state() ~= "stand"
  end

  it("stands unless the player is in its cone, and walls do not hide the player", function()
    assert.is_true(notices(vec3(0, 0, 10):rotated(58)))
    assert.is_false(notices(vec3(0, 0, 10):rotated(62)))
    assert.is_true(notices(vec3(0, 5.4, 10)))
    assert.is_false(notices(vec3(0, 6.3, 10)))
    assert.is_true(notices(vec3(0, 0, 24.5)))
    assert.is_false(notices(vec3(0, 0, 25.5)))
    assert.is_true(notices(vec3(0, 0, 10), scene.box(-9, 0, 4, 9, 5, 5)))
  end)

  it("turns gradually, runs straight at 4 m/s, and forgets at once", function()
    scene.floor()
    local brute, player = spawn("brute", vec3(0, 0, 0)), scene.target(vec3(13, 0, 13))
    scene.until_state(brute, "chase", 3)
    step(15)
    assert.near(45 * math.exp(-1), brute:angle_to(player), 1.5)
    assert.near(vec3(1, 0, 1):normalized() * 4, brute:velocity(), 0.02)
    player:teleport(vec3(-9, 0, -9))
    step(20)
    assert.same({ "stand", 0 }, { brute:state(), watch.speed(brute) })
  end)

  it("slides along a wall", function()
    scene.floor({ scene.box(-9, 0, 2, 4, 3, 3) })
    local brute = spawn("brute", vec3(0, 0, 0))
    scene.target(vec3(12, 0, 10))
    scene.until_state(brute, "attack", 360)
    assert.same({ "chase", "attack" }, scene.states(brute))
  end)

  it("swings from 2.8 m, and hurts by 80 a second while the mace's tip is near", function()
    scene.floor()
    local brute, player = spawn("brute", vec3(0, 0, 0)), scene.target(vec3(3, 0, 5))
    scene.until_state(brute, "attack", 120)
    assert.near(2.76, brute:distance_to(player), 0.05)
    local near = 0
    for _ = 1, 120 do
      local before, gap = player:health(), player:distance_to(brute:socket("tip"))
      step()
      local lost, now = before - player:health(), player:distance_to(brute:socket("tip"))
      if math.max(gap, now) < 1.8 then assert.near(80 / 60, lost, 0.001) end
      if math.min(gap, now) > 1.8 then assert.equal(0, lost) end
      near = near + (lost > 0 and 1 or 0)
    end
    assert.near(30, near, 15)
    assert.is_true(brute:angle_to(player) < 0.1)
    assert.near(1.3, (brute:socket("tip") - brute:socket("hand_right")):length(), 0.01)
    player:hurt(100)
    scene.until_state(brute, "stand", 3)
  end)

  it("turns 90° after 50 blocked ticks, runs for 1.5 s, and tries again", function()
    scene.floor({ scene.box(-3, 0, 2, 3, 3, 3) })
    local brute = spawn("brute", vec3(0, 0, 0))
    scene.target(vec3(0, 0, 8))
    step(10)
    watch.till(function()
      return watch.speed(brute) < 0.15
    end, 60)
    step(50)
    assert.same({ "chase", 50 }, { brute:state(), brute.state_data.blocked_ticks })
    scene.until_state(brute, "sidestep", 1)
    assert.near(90, math.abs(brute:forward():yaw()), 0.5)
    step(90)
    assert.near(5.5, math.abs(brute:position().x), 0.5)
    scene.until_state(brute, "attack", 150)
    assert.same({ "chase", "sidestep", "chase", "attack" }, scene.states(brute))
  end)

  it("dies of one bullet, falls once, and can then be walked through", function()
    scene.floor()
    local brute, player = scene.facing("brute", 3, { yaw = 180 })
    watch.tap("fire")
    scene.until_state(brute, "dead", 10)
    aggro.sim.input({ forward = 1 })
    step(50)
    assert.is_true(player:position().z > brute:position().z + 0.9)
    step(70)
    local clip, _, finished = brute:animation()
    assert.same({ "death", true, 1 }, { clip, finished, #watch.sounds("brute_death") })
    assert.is_true(player:position().z < brute:position().z - 2)
    assert.equal(100, player:health())
  end)
end)
