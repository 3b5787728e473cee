-- The knights' courtyard. Six of them take turns at you, and each is open only as it strikes.
-- In the open they back off from a swing; the alcoves leave them nowhere to go.
local plan = require "parts.plan"

local STONE = "#c4bba8"

local court = plan.new()

court:enclosure(vec3(-15, 0, -23), vec3(15, 5, 15), "#8f8f88", STONE)
court:box(vec3(-5, 0, -5), vec3(5, 0.04, 5), "#76994f")
court:wall(vec3(-1.2, 0, -1.2), vec3(1.2, 1, 1.2), STONE)
court:wall(vec3(-0.3, 1, -0.3), vec3(0.3, 3.5, 0.3), "#2d55b0")
for side = -1, 1, 2 do
  for z = -12, 12, 3 do
    court:wall(vec3(side * 13.75 - 1.25, 0, z - 0.4), vec3(side * 13.75 + 1.25, 4, z + 0.4), STONE)
  end
  court:spawn("knight", vec3(side * 5, 0, 10), { yaw = 180, patrol_radius = 4 })
end

local corners = { vec3(8, 0, 7), vec3(8, 0, -3), vec3(-8, 0, -3), vec3(-8, 0, 7) }
for first, corner in ipairs(corners) do
  local round = {}
  for step = 1, #corners do
    round[step] = corners[(first + step - 1) % #corners + 1]
  end
  court:spawn("knight", corner, { waypoints = round })
end
court:start(vec3(0, 0, -18), "Defeat the knights", "base:knight")

return court.level
