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

it("fills even if it takes longer to fill than to empty", function()
  stage.floor()
  stage.target(vec3(0, 0, 10))
  local slow = { notice_time = 6, notice_time_near = 6, forget_time = 2 }
  stage.until_state(stage.enemy(suspicion.lookout({ found = "a" }), slow), "a", 365)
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
