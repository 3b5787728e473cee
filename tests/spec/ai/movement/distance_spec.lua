local distance = require "ai.distance"
local stage = require "spec.ai.stage"
local step = aggro.sim.step

it("moves to the middle of its band from either side, and stands within it", function()
  for start, settled in pairs({ [3] = 8, [7] = 7, [15] = 8 }) do
    stage.floor()
    local foe = stage.target(vec3(0, 0, start))
    local actor = stage.enemy(distance.keep(), nil, foe)
    step(300)
    assert.near(settled, actor:distance_to(foe), 0.3)
    assert.is_true(actor:angle_to(foe) < 1)
  end
end)
