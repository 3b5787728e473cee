local target = require "ai.target"
local stage = require "spec.ai.stage"
local step = aggro.sim.step

it("picks the nearest foe that it accepts", function()
  stage.floor()
  local _, near, refused =
    stage.target(vec3(0, 0, 9)), stage.target(vec3(5, 0, 0)), stage.target(vec3(-2, 0, 0))
  local actor = stage.enemy(target.lookout({
    found = "a",
    accept = function(_, other)
      return other ~= refused
    end,
  }))
  step(3)
  assert.same({ "a", near }, { actor:state(), target.get(actor) })
end)

it("turns on an unseen foe that hits it, but not on a friend", function()
  stage.floor({ stage.WALL })
  local foe, actor = stage.target(vec3(0, 0, 5)), stage.enemy(target.lookout({ found = "a" }))
  actor:hurt(1, (stage.enemy({}, nil, nil, vec3(3, 0, 0))))
  step(3)
  assert.equal("main", actor:state())
  actor:hurt(1, foe)
  step(2)
  assert.equal(foe, target.get(actor))
end)

it("gives up when its patience has run out", function()
  stage.floor({ stage.WALL })
  local foe = stage.target(vec3(5, 0, 0))
  local actor = stage.enemy(target.keep({ lost = "a" }), { patience = 1 }, foe)
  step(120)
  foe:teleport(vec3(0, 0, 5))
  step(55)
  assert.same({ "main", vec3(5, 0, 0) }, { actor:state(), (target.last_known(actor)) })
  stage.until_state(actor, "a", 10)
end)
