-- A yard with two pillars, which the warden's sword does not reach through.
local backdrop = require "base:parts.backdrop"

local level = {
  boxes = {
    { min = vec3(-16, -1, -16), max = vec3(16, 0, 16), visible = false },
    { min = vec3(-7, 0, -1), max = vec3(-5, 5, 1) },
    { min = vec3(5, 0, -1), max = vec3(7, 5, 1) },
  },
  spawns = {
    { type = "base:player", position = vec3(0, 0, -6) },
    { type = "warden", position = vec3(0, 0, 5), props = { yaw = 180 } },
  },
}

return backdrop.paved(level, "#a89c90")
