local evade = require "ai.evade"
local stage = require "spec.ai.stage"
local step = aggro.sim.step

local BEHIND = stage.box(-9, 0, -2, 9, 3, -0.7)

local function swing_at(boxes, gap)
  stage.floor(boxes)
  local foe = stage.target(vec3(0, 0, gap))
  local actor, kind =
    stage.enemy({ on = { swing = evade.handler({ backoff = "a", dodge = "b", block = "c" }) } })
  local done = { done = "main" }
  kind.states.a, kind.states.b, kind.states.c =
    evade.backoff(done), evade.dodge(done), evade.block(done)
  step()
  foe:emit("swing", nil, 30)
  step()
  return actor, foe
end

it("backs off, facing the attacker, unless that is far away", function()
  assert.equal("main", swing_at({}, 9):state())
  local actor, foe = swing_at({}, 2)
  step(40)
  assert.is_true(actor:angle_to(foe) < 1)
  stage.until_state(actor, "main", 120)
  assert.near(5, actor:distance_to(foe), 0.4)
end)

it("dodges with a wall behind it", function()
  local actor = swing_at({ BEHIND }, 2)
  stage.until_state(actor, "main", 120)
  assert.near(2, math.abs(actor:position().x), 0.4)
end)

it("blocks in a corner, but only what comes from in front", function()
  local actor, foe =
    swing_at({ BEHIND, stage.box(-3, 0, -1, -0.8, 3, 1), stage.box(0.8, 0, -1, 3, 3, 1) }, 2)
  assert.same({ 0, 10 }, { actor:hurt(10, foe), actor:hurt(10, stage.target(vec3(0, 0, -5))) })
  stage.until_state(actor, "main", 45)
end)
