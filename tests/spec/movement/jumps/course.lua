-- Levels with one thing to leap, between z = -7 and z = 7.
local scene = require "spec.scene"
local box = scene.box

local course = {}

course.FROM, course.TO = vec3(0, 0, -7), vec3(0, 0, 7)
-- The shares of a body's height at which rays check that it passes through nothing.
course.BODY = { 0.06, 0.2, 0.35, 0.5, 0.65, 0.8, 0.92 }

-- A chasm from z = 0, with the far side `rise` higher. With no width it is a ledge.
function course.load(width, rise, ...)
  aggro.world.load({ boxes = { box(-9, -9, -12, 9, 0, 0), box(-9, -9, width, 9, rise, 22), ... } })
  return vec3(0, rise, width + 7)
end

function course.walker(props, position)
  props.speed = props.speed or 4
  return (scene.actor(position or course.FROM, props))
end

-- The `kind` of each leap so far.
function course.kinds()
  local kinds = {}
  for i, event in ipairs(aggro.sim.events("link")) do
    kinds[i] = event.kind
  end
  return kinds
end

return course
