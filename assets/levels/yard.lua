-- A walled yard: a robot behind a low wall, a knight on its round, crates, a terrace and a hen run.
local SAND, WALL, TRIM, BRICK, GRASS, WOOD =
  "#b9a98a", "#a8a29a", "#7d7873", "#b0664a", "#76994f", "#8a6a45"

local boxes, spawns = {}, {}

---@param min vec3
---@param max vec3
---@param color string
local function box(min, max, color)
  table.insert(boxes, { min = min, max = max, color = color })
end

---A box with a cap that overhangs it.
---@param min vec3
---@param max vec3
---@param color string
local function wall(min, max, color)
  box(min, max - vec3(0, 0.12, 0), color)
  box(vec3(min.x - 0.06, max.y - 0.12, min.z - 0.06), max + vec3(0.06, 0, 0.06), TRIM)
end

---@param name string
---@param position vec3
---@param props? table
local function spawn(name, position, props)
  table.insert(spawns, { type = name, position = position, props = props })
end

box(vec3(-21, -1, -17), vec3(21, 0, 23), SAND)
wall(vec3(-21, 0, -17), vec3(21, 4, -16), WALL)
wall(vec3(-21, 0, 22), vec3(21, 4, 23), WALL)
wall(vec3(-21, 0, -16), vec3(-20, 3.99, 22), WALL)
wall(vec3(20, 0, -16), vec3(21, 3.99, 22), WALL)
for _, corner in ipairs({ vec3(-22, 0, -18), vec3(18, 0, -18), vec3(-22, 0, 20), vec3(18, 0, 20) }) do
  wall(corner, corner + vec3(4, 7, 4), WALL)
end

-- The robot can see over this, and has to walk round it.
wall(vec3(-3.5, 0, 0), vec3(2.5, 1, 0.6), BRICK)
spawn("robot", vec3(-0.5, 0, 2.5), { name = "robot", yaw = 180 })

-- The knight's round goes about a colonnade.
for z = 6, 16, 5 do
  wall(vec3(10.4, 0, z - 0.6), vec3(11.6, 4, z + 0.6), WALL)
end
box(vec3(10.2, 4, 5), vec3(11.8, 4.5, 17), BRICK)
local round = { vec3(8, 0, 19), vec3(14, 0, 19), vec3(14, 0, 3), vec3(8, 0, 3) }
spawn("knight", vec3(8, 0, 8), { name = "knight", waypoints = round })

-- A terrace, with stairs at the front and a ramp at the side.
box(vec3(-20, 0, 12), vec3(-8, 2.4, 22), WALL)
for step = 1, 8 do
  box(
    vec3(-13, 0, 7.5 + step * 0.5),
    vec3(-9, step * 0.3 - 0.001, 8 + step * 0.5),
    step % 2 == 0 and BRICK or "#a35c42"
  )
end
local ramps = { { from = vec3(0, 0, 19), to = vec3(-8, 2.4, 19), width = 3, color = WOOD } }

box(vec3(-17, 0, -6), vec3(-6, 0.04, 4), GRASS)
spawn("chicken", vec3(-8, 0.04, 0), { name = "chicken" })

for row = 0, 2 do
  for column = 0, 2 - row do
    spawn("crate", vec3(3.4 + (column + row / 2) * 0.86, row * 0.8, -3))
  end
end
spawn("crate", vec3(-5.5, 0, -3.5), { yaw = 25 })

spawn("player", vec3(0, 0, -10))

return { boxes = boxes, ramps = ramps, spawns = spawns }
