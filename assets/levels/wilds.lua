-- The wilds. Each relic lies in a lair. Sneak in behind its keepers, draw them off with a shot, or
-- snatch it and outrun their leash.
local plan = require "parts.plan"

local LAIRS = {
  { at = vec3(-22, 0, 2), ground = "#d2b878", keepers = { "scorpion", "scorpion" } },
  { at = vec3(22, 0, 6), ground = "#6b5a42", keepers = { "troll" } },
  { at = vec3(-2, 0, 26), ground = "#8a8478", keepers = { "troll", "scorpion" } },
}
local START = vec3(0, 0, -22)

local wilds = plan.new({ fog = 120 })

---@param model string
---@param position vec3
---@param scale number
local function scenery(model, position, scale)
  local mesh = { file = model, position = position, yaw = position.x * 37, scale = scale }
  table.insert(wilds.level.meshes, mesh)
end

---@param position vec3
---@return boolean
local function is_open_country(position)
  for _, lair in ipairs(LAIRS) do
    if (position - lair.at):length() < 9 then return false end
  end
  return (position - START):length() > 8
end

wilds:enclosure(vec3(-34, 0, -28), vec3(34, 3, 36), "#6f9a4c", "#7f7a6e")
for _, lair in ipairs(LAIRS) do
  wilds:box(lair.at - vec3(5, 0, 5), lair.at + vec3(5, 0.03, 5), lair.ground)
  wilds:spawn("relic", lair.at)
  for bearing = 20, 260, 120 do
    scenery("models/rock.glb", lair.at + vec3(0, 0, 6):rotated(bearing), 1.3)
  end
  for index, keeper in ipairs(lair.keepers) do
    wilds:spawn(keeper, lair.at + vec3(index * 4 - 6, 0.03, 1), { patrol_radius = 7 })
  end
end

-- A sunflower's spiral scatters the trees evenly, and the same way each time.
for seed = 1, 50 do
  local position = vec3(0, 0, 4) + vec3(0, 0, 4.3 * math.sqrt(seed)):rotated(seed * 137.5)
  if is_open_country(position) then scenery("models/tree.glb", position, 1 + seed % 4 / 8) end
end
for x = -4, 5, 3 do
  wilds:spawn("chicken", START + vec3(x, 0, 6))
end
wilds:start(START, "Take the relics", "base:relic")

return wilds.level
