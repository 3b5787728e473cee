local turn = require "ai.turn"
local stage = require "spec.ai.stage"
local step = aggro.sim.step

it("closes the same share of the angle in each second", function()
  stage.floor()
  local point = vec3(5, 0, 0)
  local actor = stage.enemy({
    update = function(self, dt)
      turn.smoothly(self, point, 1, dt)
    end,
  })
  step(60)
  assert.near(90 / math.exp(1), actor:angle_to(point), 1)
end)
