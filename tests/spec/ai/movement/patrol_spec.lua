local patrol = require "ai.patrol"
local stage = require "spec.ai.stage"

local A, B, C = vec3(4, 0, 0), vec3(4, 0, 4), vec3(0, 0, 4)

it("loops from the last point to the first", function()
  stage.floor()
  stage.visits(stage.enemy(patrol.state(), { waypoints = { A, B, C } }), { A, B, C, A, B }, 200)
end)

it("goes there and back along the level's points", function()
  stage.floor({ points = { post_1 = A, post_2 = B, post_3 = C, other = vec3(-9, 0, 0) } })
  local actor = stage.enemy(patrol.state(), { waypoints = "post", patrol_mode = "there_and_back" })
  stage.visits(actor, { A, B, C, B, A, B }, 150)
end)

it("keeps to home with no waypoints", function()
  stage.floor()
  local actor = stage.enemy(patrol.state())
  actor:teleport(B)
  stage.visits(actor, { actor:home() }, 240)
end)
