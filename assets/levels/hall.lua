-- The brutes' hall. One bullet kills a brute and a few seconds of its mace kill you. They see you
-- through the screens, and come round them blindly, from either side.
local plan = require "parts.plan"

local STONE, SCREEN = "#7a6a60", "#8c3a2e"

local hall = plan.new({ sky = "#2a1410", horizon = "#a04a22", sunlight = "#ffd0a0", fog = 70 })

hall:enclosure(vec3(-11, 0, -5), vec3(11, 8, 62), "#6a625c", STONE)
hall:box(vec3(-1.5, 0, -5), vec3(1.5, 0.02, 62), SCREEN)
for z = 4, 58, 9 do
  for x = -8, 8, 16 do
    hall:wall(vec3(x - 0.7, 0, z - 0.7), vec3(x + 0.7, 8, z + 0.7), STONE)
  end
  hall:box(vec3(-11, 8, z - 0.5), vec3(11, 8.8, z + 0.5), "#4a3526")
end
for _, screen in ipairs({ vec3(0, 0, 16), vec3(-4, 0, 34), vec3(4, 0, 43) }) do
  hall:wall(screen - vec3(2.5, 0, 0.3), screen + vec3(2.5, 3.5, 0.3), SCREEN)
end
local lairs = { vec3(0, 0, 24), vec3(-4, 0, 37), vec3(4, 0, 46), vec3(-6, 0, 57), vec3(6, 0, 57) }
for _, lair in ipairs(lairs) do
  hall:spawn("brute", lair, { yaw = 180 })
end
hall:start(vec3(0, 0, 0), "Fell the brutes", "base:brute")

return hall.level
