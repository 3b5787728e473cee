local threat = require "ai.threat"
local stage = require "spec.ai.stage"
local step = aggro.sim.step

it("changes target only by a margin, forgets with time, and drops the dead", function()
  stage.floor()
  local first, second = stage.target(vec3(0, 0, 5)), stage.target(vec3(5, 0, 0))
  local actor = stage.enemy({ update = threat.retarget, on = { hurt = threat.note } })
  local function after(amount, source)
    actor:hurt(amount, source)
    step(2)
    return actor.data.target
  end
  assert.same({ first, first, second }, { after(10, first), after(11, second), after(5, second) })
  step(600)
  assert.near(8, threat.of(actor, second), 0.1)
  second:remove()
  assert.equal(first, threat.top(actor))
end)
