local search = require "ai.search"
local stage = require "spec.ai.stage"
local step = aggro.sim.step

it("goes to the last known place, walks about it, and gives up", function()
  stage.floor()
  local foe = stage.target(vec3(0, 0, 9))
  local actor =
    stage.enemy(search.state({ done = "a" }), { sight_range = 0.1, search_time = 5 }, foe)
  foe:teleport(vec3(-15, 0, -15))
  stage.visits(actor, { vec3(0, 0, 9) }, 300)
  local walked = 0
  for _ = 1, 290 do
    step()
    walked = walked + actor:velocity():length() / 60
    assert.is_true(actor:distance_to(vec3(0, 0, 9)) < 4.1)
  end
  assert.same({ "main", true }, { actor:state(), walked > 1.5 })
  stage.until_state(actor, "a", 30)
end)
