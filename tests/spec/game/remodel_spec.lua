local scene = require "spec.scene"

describe("a base enemy given a model with none of its clips or sockets", function()
  for _, name in ipairs({ "robot", "stalker", "knight", "brute", "troll" }) do
    it("still fights and dies: " .. name, function()
      scene.floor()
      local enemy, player = scene.facing(
        name,
        4,
        { model = "models/crate.glb", eye = 1.2, attack_range = name == "brute" and 1.2 or nil }
      )
      assert(aggro.sim.step_until(function()
        return player:health() < 100
      end, 600))
      enemy:hurt(0.5, player)
      aggro.sim.step(5)
      enemy:hurt(math.huge, player)
      aggro.sim.step(60)
      assert.is_false(enemy:alive())
    end)
  end
end)
