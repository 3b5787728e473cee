-- A quiet court with a gate to each level.
local plan = require "parts.plan"

local GATES = {
  { to = "yard", label = "The yard", tint = "#ffc890" },
  { to = "maze", label = "The maze", tint = "#d0a8ff" },
  { to = "courtyard", label = "The courtyard", tint = "#ffffff" },
  { to = "hall", label = "The hall", tint = "#ff9888" },
  { to = "wilds", label = "The wilds", tint = "#b0ff98" },
  { to = "battle", label = "The battle", tint = "#a0c0ff" },
  { to = "horde", label = "The horde", tint = "#ffe080" },
}

local WALL = "#d6c8b0"
local MIN, MAX = vec3(-14, 0, -5), vec3(14, 3, 15)

local hub = plan.new({
  sun = vec3(-0.6, 0.45, -0.55),
  sunlight = "#ffe9c4",
  sky = "#5590dc",
  horizon = "#f6e2c8",
  fog = 150,
})

hub:ramparts(MIN, MAX, WALL, "#94887c")
table.insert(hub.level.boxes, { min = vec3(-10, 0, -2), max = vec3(10, 0.03, 13), visible = false })
for index, gate in ipairs(GATES) do
  local bearing = (4 - index) * 16
  gate.yaw = bearing
  hub:spawn("gate", vec3(0, 0.03, 12):rotated(bearing), gate)
  for out = 5.2, 11, 1.25 do -- stepping stones
    local stone = { yaw = 360 * hub:chance(), scale = 0.54, tint = WALL }
    hub:put("patch", vec3(0, 0.045, out):rotated(bearing + 2 * hub:chance() - 1), stone)
  end
end
hub:spawn("player", vec3(0, 0.03, -1.5))

-- The rest is scenery.
hub:ground(MIN, MAX, "#84b552")
hub:paving(vec3(-3.5, 0.03, -2), vec3(3.5, 0, 3.6), WALL, 3)
hub:scatter({ "grass", "flowers", "grass" }, 150, vec3(-14, 0, 4), MAX)
hub:scatter({ "grass", "flowers", "pebbles" }, 30, MIN, vec3(-4, 0, 4))
hub:scatter({ "grass", "flowers", "pebbles" }, 30, vec3(4, 0, -5), vec3(14, 0, 4))
hub:around(MIN, MAX, 3.5, function(position, yaw)
  hub:plant("bush", position - vec3(0, 0, 0.5):rotated(yaw), 1.3)
end)
for side = -1, 1, 2 do
  hub:tower(vec3(side * 15.5, 0, 16.5), 4, 7, WALL)
  hub:put("maple", vec3(side * 12.5, 0, 10), { yaw = side * 70, solid = true })
  hub:lamp("brazier", vec3(0, 0, 13.5):rotated(side * 24), 0, 0.6)
end
hub:country(MIN, MAX, { "maple", "../tree", "oak" }, 5)

return hub.level
