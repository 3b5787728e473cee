-- A weapon on the ground. Whoever spawns it gives it its model.
local body = require "parts.body"

local dropped = aggro.actor("dropped", {
  movement = "body",
  box = vec3(0.2, 0.06, 0.9),
  mass = 2,
  blocks_sight = false,
  start = "lie",
})

dropped.states.lie = { update = body.decay }
