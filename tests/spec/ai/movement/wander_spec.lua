local wander = require "ai.wander"
local stage = require "spec.ai.stage"
local step = aggro.sim.step

it("keeps within its radius", function()
  stage.floor()
  local actor, furthest = stage.enemy(wander.state(), { patrol_radius = 3 }), 0
  for _ = 1, 900 do
    step()
    furthest = math.max(furthest, actor:distance_to(actor:home()))
  end
  assert.near(2.5, furthest, 0.6)
end)

it("chooses among the marked points that it can reach, and never the same twice", function()
  local points = { mark_1 = vec3(9, 0, 0), mark_2 = vec3(-9, 0, 0), mark_3 = vec3(0, 4, 9) }
  stage.floor({ stage.box(-2, 0, 7, 2, 4, 11), points = points })
  local actor = stage.enemy({}, { wander_points = "mark" })
  local last = wander.pick(actor)
  for _ = 1, 10 do
    assert.equal(vec3(0, 0, 0) - last, wander.pick(actor))
    last = actor.data.wander_goal
  end
end)
