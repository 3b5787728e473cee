-- A yard at night, among pillars: 36 lamps, and 12 walkers with torches.
local level = {
  sunlight = "#28304a",
  ambient = "#303850",
  sky = "#05070f",
  horizon = "#10141f",
  boxes = { { min = vec3(-24, -1, -24), max = vec3(24, 0, 24) } },
  spawns = { { type = "base:player", position = vec3(0, 0, 0) } },
}

for x = -20, 20, 8 do
  for z = -20, 20, 8 do
    table.insert(level.boxes, { min = vec3(x + 2, 0, z + 1), max = vec3(x + 3, 4, z + 3) })
    table.insert(level.spawns, { type = "base:lamp", position = vec3(x, 0, z) })
  end
end

for i = 1, 12 do
  table.insert(level.spawns, {
    type = "base:hound",
    position = vec3(0, 0, 8):rotated(i * 30),
    props = { light = { color = "#ffb060", offset = vec3(0.3, 1.7, 0.4) } },
  })
end

return level
