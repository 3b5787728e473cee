local circle = require "ai.circle"
local stage = require "spec.ai.stage"
local step = aggro.sim.step

it("walks round the target, facing it", function()
  stage.floor()
  local foe = stage.target(vec3(0, 0, 4))
  local actor = stage.enemy(circle.state({ done = "a", circle_time = 6 }), nil, foe)
  for _ = 1, 355 do
    step()
    assert.near(4, actor:distance_to(foe), 0.3)
    assert.is_true(actor:angle_to(foe) < 5)
  end
  assert.is_true(actor:position().z > 7)
  stage.until_state(actor, "a", 10)
end)

it("turns back at a wall", function()
  stage.floor({
    stage.box(-20, 0, 1, -2.5, 3, 2),
    stage.box(2.5, 0, 1, 20, 3, 2),
    stage.box(-4, 0, -3, -2.5, 3, 1),
    stage.box(2.5, 0, -3, 4, 3, 1),
  })
  local actor = stage.enemy(circle.state(), nil, stage.target(vec3(0, 0, 4)))
  stage.visits(actor, { vec3(1.5, 0, 0.3), vec3(-1.5, 0, 0.3) }, 240)
end)
