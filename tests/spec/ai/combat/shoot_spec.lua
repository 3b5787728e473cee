local shoot = require "ai.shoot"
local stage = require "spec.ai.stage"
local step = aggro.sim.step

it("hits a runner only with lead", function()
  for lead, health in pairs({ [0] = 100, [1] = 95 }) do
    stage.floor()
    local runner = stage.enemy({}, { team = "player", speed = 5 }, nil, vec3(-8, 0, 12))
    runner:move(vec3(1, 0, 0))
    stage.enemy(
      shoot.state({ done = "a" }),
      { lead = lead, bullet_speed = 20, bullet_gravity = 9.81 },
      runner
    )
    step(150)
    assert.equal(health, runner:health())
  end
end)

it("scatters within its spread", function()
  stage.floor({ stage.box(-9, 0, 10, 9, 9, 11) })
  local actor, widest = stage.enemy({}, { spread = 5 }), 0
  for _ = 1, 50 do
    shoot.fire(actor)
  end
  step(30)
  assert.equal(50, #aggro.sim.events("hit"))
  for _, hit in ipairs(aggro.sim.events("hit")) do
    widest = math.max(widest, math.deg(math.acos((hit.position - actor:eye()):normalized().z)))
  end
  assert.near(4.7, widest, 0.31)
end)

it("holds its fire while an ally is in the way", function()
  stage.floor()
  local foe, ally = stage.target(vec3(0, 0, 8)), stage.enemy({}, nil, nil, vec3(0, 0, 4))
  stage.enemy(shoot.state(), nil, foe)
  step(120)
  assert.same({ 100, 100 }, { foe:health(), ally:health() })
  ally:remove()
  step(30)
  assert.equal(95, foe:health())
end)
