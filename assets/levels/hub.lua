-- A quiet court with a gate to each level.
local plan = require "parts.plan"

local GATES = {
  { to = "yard", label = "The robots' yard", tint = "#ffc890" },
  { to = "maze", label = "The stalkers' maze", tint = "#d0a8ff" },
  { to = "courtyard", label = "The knights' courtyard", tint = "#ffffff" },
  { to = "hall", label = "The brutes' hall", tint = "#ff9888" },
  { to = "wilds", label = "The wilds", tint = "#b0ff98" },
}

local hub = plan.new()

hub:enclosure(vec3(-14, 0, -5), vec3(14, 3, 15), "#76994f", "#a8a29a")
hub:box(vec3(-10, 0, -2), vec3(10, 0.03, 13), "#b9a98a")
for index, gate in ipairs(GATES) do
  local bearing = (3 - index) * 20
  gate.yaw = bearing
  hub:spawn("gate", vec3(0, 0.03, 12):rotated(bearing), gate)
end
hub:spawn("player", vec3(0, 0.03, 0))

return hub.level
