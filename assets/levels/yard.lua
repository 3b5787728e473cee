-- The robots' yard: a robot behind a low wall, a knight on its round, crates, a terrace and a hen run.
local plan = require "parts.plan"

local SAND, WALL, BRICK, GRASS, WOOD = "#b9a98a", "#a8a29a", "#b0664a", "#76994f", "#8a6a45"

local yard = plan.new()

yard:enclosure(vec3(-20, 0, -16), vec3(20, 4, 22), SAND, WALL)
for _, corner in ipairs({ vec3(-22, 0, -18), vec3(18, 0, -18), vec3(-22, 0, 20), vec3(18, 0, 20) }) do
  yard:wall(corner, corner + vec3(4, 7, 4), WALL)
end

-- The robot can see over this, and has to walk round it.
yard:wall(vec3(-3.5, 0, 0), vec3(2.5, 1, 0.6), BRICK)
yard:spawn("robot", vec3(-0.5, 0, 2.5), { name = "robot", yaw = 180 })

-- The knight's round goes about a colonnade.
for z = 6, 16, 5 do
  yard:wall(vec3(10.4, 0, z - 0.6), vec3(11.6, 4, z + 0.6), WALL)
end
yard:box(vec3(10.2, 4, 5), vec3(11.8, 4.5, 17), BRICK)
local round = { vec3(8, 0, 19), vec3(14, 0, 19), vec3(14, 0, 3), vec3(8, 0, 3) }
yard:spawn("knight", vec3(8, 0, 8), { name = "knight", waypoints = round })

-- A terrace, with stairs at the front and a ramp at the side.
yard:box(vec3(-20, 0, 12), vec3(-8, 2.4, 22), WALL)
for step = 1, 8 do
  yard:box(
    vec3(-13, 0, 7.5 + step * 0.5),
    vec3(-9, step * 0.3 - 0.001, 8 + step * 0.5),
    step % 2 == 0 and BRICK or "#a35c42"
  )
end
yard.level.ramps = { { from = vec3(0, 0, 19), to = vec3(-8, 2.4, 19), width = 3, color = WOOD } }

yard:box(vec3(-17, 0, -6), vec3(-6, 0.04, 4), GRASS)
yard:spawn("chicken", vec3(-8, 0.04, 0), { name = "chicken" })

for row = 0, 2 do
  for column = 0, 2 - row do
    yard:spawn("crate", vec3(3.4 + (column + row / 2) * 0.86, row * 0.8, -3))
  end
end
yard:spawn("crate", vec3(-5.5, 0, -3.5), { yaw = 25 })

-- Two more robots wait on the terrace, out of sight behind a screen.
yard:wall(vec3(-20, 2.4, 15), vec3(-11.5, 5, 15.5), BRICK)
yard:spawn("robot", vec3(-18, 2.4, 18), { yaw = 90 })
yard:spawn("robot", vec3(-16, 2.4, 20), { yaw = 90 })

yard:start(vec3(0, 0, -10), "Destroy the robots", "base:robot")

return yard.level
