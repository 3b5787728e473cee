local scene = require "spec.scene"

describe("the chicken", function()
  it("wanders near home, rests, and can be killed", function()
    scene.floor()
    local chicken, walked, rested = aggro.world.spawn("chicken", vec3(5, 0, 5)), 0, 0
    for _ = 1, 1800 do
      aggro.sim.step()
      local speed = chicken:velocity():length()
      walked, rested = walked + speed / 60, rested + (speed == 0 and 1 / 60 or 0)
      assert.is_true(chicken:distance_to(chicken:home()) < 4.1)
    end
    assert.is_true(walked > 8 and rested > 4)
    chicken:hurt(10)
    aggro.sim.step(2)
    assert.is_false(chicken:exists())
  end)
end)
