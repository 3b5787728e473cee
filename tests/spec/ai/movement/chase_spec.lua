local chase = require "ai.chase"
local stage = require "spec.ai.stage"
local step = aggro.sim.step

it("runs at its chase speed until a blow would land", function()
  stage.floor()
  local foe = stage.target(vec3(0, 0, 12))
  local actor = stage.enemy(
    chase.state({ reached = "a" }),
    { chase_speed = 6, acceleration = 4, chase_acceleration = 100 },
    foe
  )
  step(10)
  assert.near(6, actor:velocity():length(), 0.1)
  stage.until_state(actor, "a", 120)
  assert.near(1.35, actor:distance_to(foe), 0.15)
  assert.equal(4, actor.props.acceleration)
end)

it("goes to the last seen place, and not to where the target is", function()
  stage.floor({ stage.box(-20, 0, 2, 10, 3, 2.5) })
  local foe = stage.target(vec3(-8, 0, 0))
  local actor = stage.enemy(chase.state({ vanished = "a" }), nil, foe)
  step(5)
  foe:teleport(vec3(0, 0, 6))
  stage.until_state(actor, "a", 300)
  assert.is_true(actor:distance_to(vec3(-8, 0, 0)) < 1.1)
end)
