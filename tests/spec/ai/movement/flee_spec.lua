local flee = require "ai.flee"
local stage = require "spec.ai.stage"

it("runs along a wall that is behind it, until it is far enough", function()
  stage.floor({ stage.box(-20, 0, -2, 20, 3, -1) })
  local foe = stage.target(vec3(0, 0, 2))
  local actor = stage.enemy(flee.state({ safe = "a" }), { flee_speed = 5 }, foe)
  stage.until_state(actor, "a", 200)
  assert.near(12, actor:distance_to(foe), 0.2)
end)
