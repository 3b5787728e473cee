local teams = require "ai.teams"
local target = require "ai.target"
local stage = require "spec.ai.stage"
local step = aggro.sim.step

it("sets two teams against each other, and keeps their old foes", function()
  stage.floor()
  local lookout = target.lookout({ found = "a" })
  local red, blue =
    stage.enemy(lookout, { team = "red" }),
    stage.enemy(lookout, { team = "blue" }, nil, vec3(5, 0, 0))
  step(5)
  assert.equal("main", red:state())
  teams.feud("red", "blue")
  teams.feud("red", "blue")
  step(3)
  assert.same(
    { blue, red, { "blue", "player" } },
    { target.get(red), target.get(blue), red.props.senses }
  )
end)
