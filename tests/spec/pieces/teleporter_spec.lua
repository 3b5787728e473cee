local rig = require "spec.pieces.rig"
local scene = require "spec.scene"

local step, FAR = aggro.sim.step, vec3(10, 0, 0)

describe("a teleporter", function()
  it("sends the player to a point, and the controls then go the new way", function()
    local player = rig.start({ points = { far = FAR } })
    rig.piece("teleporter", { to = "far", facing = 90 })
    aggro.sim.input({ aim_yaw = 30 })
    rig.put(player)
    assert.near(0, player:distance_to(FAR), 0.01)
    aggro.sim.input({ aim_yaw = 40 })
    step(2)
    aggro.sim.input({ aim_yaw = 0 })
    assert.near(100, player:forward():yaw(), 0.01)
  end)

  it("in a pair does not send back one who has just come", function()
    local player = rig.start()
    rig.piece("teleporter", { name = "a", target = "b" })
    rig.piece("teleporter", { name = "b", target = "a", yaw = 180 }, FAR)
    rig.put(player)
    step(60)
    assert.near(0, player:distance_to(FAR), 0.01)
    assert.near(180, math.abs(player:forward():yaw()), 0.01)
    rig.put(player, rig.AWAY)
    rig.put(player, FAR)
    assert.near(0, player:distance_to(vec3(0, 0, 0)), 0.01)
  end)

  it("puts those who come together apart, and none beyond a wall", function()
    rig.start({ scene.box(10.6, 0, -9, 10.8, 3, 9) })
    rig.piece("teleporter", { to = FAR, by = "any", box = vec3(8, 2, 2) })
    local walkers = {}
    for i = 1, 6 do
      walkers[i] = scene.actor(vec3(i - 3.5, 0, 0))
    end
    step(2)
    for i, walker in ipairs(walkers) do
      assert.is_true(walker:distance_to(FAR) < 3 and walker:position().x < 10.6)
      for k = 1, i - 1 do
        assert.is_true(walker:distance_to(walkers[k]) > 0.79)
      end
    end
  end)

  it("waits while there is no room", function()
    local player = rig.start()
    local block = scene.actor(FAR, { movement = "none", box = vec3(9, 3, 9) })
    rig.piece("teleporter", { to = FAR })
    rig.put(player)
    step(30)
    assert.is_true(player:distance_to(FAR) > 9)
    block:remove()
    step(15)
    assert.near(0, player:distance_to(FAR), 0.01)
  end)
end)
