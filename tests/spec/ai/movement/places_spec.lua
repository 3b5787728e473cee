local places = require "ai.places"
local stage = require "spec.ai.stage"

it("finds cover behind a wall, and none in the open", function()
  stage.floor({ stage.WALL })
  local foe = stage.target(vec3(0, 0, -8))
  local actor = stage.enemy(places.state({ find = places.cover, done = "a" }), nil, foe)
  stage.until_state(actor, "a", 400)
  assert.is_false((foe:can_see(actor)))
  stage.floor()
  actor = stage.enemy(
    places.state({ find = places.cover, done = "a", failed = "b" }),
    nil,
    stage.target(vec3(0, 0, -8))
  )
  stage.until_state(actor, "b", 3)
end)

it("finds a clear shot at the range that it likes", function()
  stage.floor({ stage.WALL })
  local foe = stage.target(vec3(0, 0, 8))
  local actor = stage.enemy({}, { firing_range = 10 })
  actor:teleport(places.firing(actor, foe))
  assert.is_true((actor:can_see(foe)))
  assert.near(10, actor:distance_to(foe), 0.6)
end)

it("takes the best point that passes the costly test", function()
  stage.floor()
  local point = places.best(stage.enemy({}), {
    score = function(p)
      return p.x - math.abs(p.z)
    end,
    accept = function(p)
      return p.x < 5
    end,
  })
  assert.near(4.5, point.x, 0.51)
end)
