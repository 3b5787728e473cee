local suspicion = require "ai.suspicion"
local stage = require "spec.ai.stage"
local step = aggro.sim.step

it("fills sooner for a near foe than a far one", function()
  for gap, ticks in pairs({ [2] = 39, [18] = 111 }) do
    stage.floor()
    stage.target(vec3(0, 0, gap))
    local actor = stage.enemy(suspicion.lookout({ found = "a" }))
    stage.until_state(actor, "a", 200)
    assert.near(ticks, aggro.world.tick(), 2)
  end
end)

it("rises at a noise, and fades", function()
  stage.floor({ stage.WALL })
  local foe, actor = stage.target(vec3(0, 0, 5)), stage.enemy(suspicion.lookout({ found = "a" }))
  aggro.world.noise(foe, 10, foe)
  step(37)
  assert.near(0.15, suspicion.level(actor), 0.01)
  step(60)
  assert.equal(0, suspicion.level(actor))
end)
