local leash = require "ai.leash"
local stage = require "spec.ai.stage"
local step = aggro.sim.step

it("is measured from itself, or from home", function()
  stage.floor()
  local foe, actor = stage.target(vec3(0, 0, 10)), stage.enemy({})
  actor:teleport(vec3(0, 0, 3))
  assert.is_true(leash.allows(actor, foe))
  actor:set("leash_from", "home")
  assert.is_false(leash.allows(actor, foe))
end)

it("breaks at 150% of the patrol radius, and leads home", function()
  stage.floor()
  local foe = stage.target(vec3(0, 0, 12.4))
  local actor, kind = stage.enemy(leash.watch({ broken = "a" }), nil, foe)
  kind.states.a = leash.go_home({ done = "b" })
  actor:teleport(vec3(0, 0, 5))
  step(5)
  assert.equal("main", actor:state())
  foe:teleport(vec3(0, 0, 12.6))
  stage.until_state(actor, "b", 200)
  assert.is_true(actor:distance_to(actor:home()) < 0.6)
end)
