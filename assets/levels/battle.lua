-- Two armies of two thousand on a walled field. The player starts on a mound beside it, with the blue.
local plan = require "parts.plan"

local STONE, DARK = "#bcb4a8", "#847c78"
local MIN, MAX = vec3(-62, 0, -12), vec3(62, 4, 118)
local MOUND, MIDDLE, GAP = 5, 60, 22

local field = plan.new({
  sun = vec3(-0.5, 0.55, -0.5),
  sunlight = "#fff0d0",
  sky = "#6c94c8",
  horizon = "#e8dcc8",
  fog = 330,
})

field:ramparts(MIN, MAX, STONE, DARK, 4)
field:masonry(vec3(-4, 0, -8), vec3(4, MOUND, 1.5), STONE, 1.4)
field.level.ramps = {
  { from = vec3(-4, MOUND, -5), to = vec3(-17, 0, -5), width = 2.5, color = DARK },
}
for z = 34, 90, 28 do
  field:masonry(vec3(-1, 0, z - 1), vec3(1, 4, z + 1), STONE, 1.7)
end
field:spawn("army", vec3(-GAP, 0, MIDDLE), {
  yaw = 90,
  color = "#5a8cf0",
  soldiers = { team = "ally", senses = { "enemy" }, model = "models/soldier_blue.glb" },
})
field:spawn("army", vec3(GAP, 0, MIDDLE), {
  yaw = -90,
  soldiers = { team = "enemy", senses = { "ally", "player" } },
})
field:spawn("player", vec3(0, MOUND, 0))
field:spawn("gate", vec3(0, MOUND, -4.5))

-- The rest is scenery.
field:ground(MIN, MAX, "#8cac58")
field:scatter({ "grass", "pebbles", "flowers" }, 60, vec3(-30, 0, 3), vec3(30, 0, 40))
for side = -1, 1, 2 do
  field:lamp("brazier", vec3(side * 3.2, MOUND, 0.8), 0, 0.6)
  field:tower(vec3(side * 63.5, 0, 119.5), 6, 11, STONE)
end
field:country(MIN, MAX, { "oak", "maple" }, 14)

return field.level
