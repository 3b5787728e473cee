local scene = require "spec.scene"
local step = aggro.sim.step

local function head_yaw(actor)
  return actor:socket_axes("head"):yaw()
end

describe("a base enemy's head", function()
  for _, name in ipairs({ "knight", "stalker", "troll", "hound", "brute", "robot" }) do
    it("follows the player until sight is lost: " .. name, function()
      scene.floor({ scene.box(-20, 0, -6, 20, 4, -5) })
      local held =
        { turn_speed = 0, turn_stiffness = 0, speed = 0, chase_speed = 0, blocked_limit = 999 }
      local enemy = aggro.world.spawn(name, vec3(0, 0, 0), held)
      local player = scene.target(vec3(4, 0, 4))
      step(90)
      assert.near(45, head_yaw(enemy), 15)
      player:teleport(vec3(-4, 0, 4))
      step(60)
      assert.near(-45, head_yaw(enemy), 15)
      player:teleport(vec3(-9, 0, -9))
      step(90)
      assert.near(0, head_yaw(enemy), 15)
    end)
  end
end)
