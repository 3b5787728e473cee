local allies = require "ai.allies"
local stage = require "spec.ai.stage"
local step = aggro.sim.step

it("calls only its own team, within the radius", function()
  stage.floor()
  local foe, answer = stage.target(vec3(0, 0, -9)), allies.answer({ called = "a" })
  local near, far =
    stage.enemy(answer, nil, nil, vec3(4, 0, 0)), stage.enemy(answer, nil, nil, vec3(18, 0, 0))
  local rival = stage.enemy(answer, { team = "rival" }, nil, vec3(-4, 0, 0))
  stage.enemy({ enter = allies.call }, nil, foe)
  step(3)
  assert.same(
    { "a", "main", "main", foe },
    { near:state(), far:state(), rival:state(), near.data.target }
  )
end)
