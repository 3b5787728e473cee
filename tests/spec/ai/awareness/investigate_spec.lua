local investigate = require "ai.investigate"
local stage = require "spec.ai.stage"
local step = aggro.sim.step

it("ignores its own side, and goes to the newest other noise", function()
  stage.floor()
  local actor, kind = stage.enemy(investigate.listen({ heard = "a" }))
  kind.states.a = investigate.state({ done = "b" })
  aggro.world.noise(vec3(-5, 0, 0), 20, (stage.enemy({}, nil, nil, vec3(-5, 0, 0))))
  step(5)
  assert.equal("main", actor:state())
  aggro.world.noise(vec3(9, 0, 0), 20)
  step(30)
  aggro.world.noise(vec3(0, 0, 6), 20)
  stage.visits(actor, { vec3(0, 0, 6) }, 200)
  stage.until_state(actor, "b", 140)
end)

it("goes as near as it can to a noise that it cannot reach", function()
  stage.floor({ stage.box(-3, 0, 9, 3, 4, 15) })
  local actor, kind = stage.enemy(investigate.listen({ heard = "a" }))
  kind.states.a = investigate.state({ done = "b" })
  aggro.world.noise(vec3(0, 4, 10), 20)
  stage.until_state(actor, "b", 500)
  assert.is_true(actor:position().z > 7.5)
end)
