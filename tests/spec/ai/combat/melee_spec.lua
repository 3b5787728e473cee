local melee = require "ai.melee"
local stage = require "spec.ai.stage"
local step = aggro.sim.step

local function duel(props)
  stage.floor()
  local foe = stage.target(vec3(0, 0, 1.2))
  return stage.enemy(melee.state({ done = "a" }), props, foe), foe
end

it("winds up, strikes once and recovers, through a reload", function()
  local actor, foe = duel()
  step(24)
  assert.equal(100, foe:health())
  step()
  assert.equal(90, foe:health())
  assert(aggro.sim.reload())
  step(35)
  assert.same({ "main", 90 }, { actor:state(), foe:health() })
  step()
  assert.same(
    { "a", 1, 1 },
    { actor:state(), #aggro.sim.events("attack_started"), #aggro.sim.events("attack_stopped") }
  )
end)

it("misses a target that steps back or aside, unless it is tracking", function()
  for _, case in ipairs({
    { vec3(0, 0, 2), true, 100 },
    { vec3(1.2, 0, 0), false, 100 },
    { vec3(1.2, 0, 0), true, 90 },
  }) do
    local _, foe = duel({ tracking = case[2] })
    step(5)
    foe:teleport(case[1])
    step(60)
    assert.equal(case[3], foe:health())
  end
end)

it("does not reach through a wall", function()
  stage.floor({ stage.WALL })
  assert.is_false(melee.in_reach(stage.enemy({}, { reach = 5 }), stage.target(vec3(0, 0, 3))))
end)

it("picks an attack that reaches", function()
  local _, foe = duel({ attacks = { { reach = 1, damage = 50 }, { damage = 7, windup = 0.1 } } })
  step(8)
  assert.equal(93, foe:health())
end)

it("ends its attack when its target is removed", function()
  local actor, foe = duel()
  step(5)
  foe:remove()
  stage.until_state(actor, "a", 60)
end)
