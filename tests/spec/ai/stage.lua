-- An enemy made of one state of the library, for the specs here.
local scene = require "spec.scene"

local stage = {}

local count = 0

-- It starts in "main", with `foe` as its target, and has the empty states "a", "b" and "c".
function stage.enemy(state, props, foe, position)
  count = count + 1
  local kind = aggro.enemy("subject_" .. count, { health = 100, start = "main" })
  kind.states.main, kind.states.a, kind.states.b, kind.states.c = state, {}, {}, {}
  local actor = aggro.world.spawn(kind.name, position or vec3(0, 0, 0), props)
  if foe then require("ai.target").set(actor, foe) end
  return actor, kind
end

-- Steps until the actor has come near each point in turn.
function stage.visits(actor, points, ticks)
  for _, point in ipairs(points) do
    assert(aggro.sim.step_until(function()
      return actor:distance_to(point) < 0.6
    end, ticks))
  end
end

-- A tall wall across the Z axis, from z = 2 to 2.5.
stage.WALL = scene.box(-3, 0, 2, 3, 3, 2.5)

stage.floor, stage.box, stage.target, stage.until_state =
  scene.floor, scene.box, scene.target, scene.until_state

return stage
