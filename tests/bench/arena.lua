-- A walled 200 m square. Each 10 m cell holds a pillar or a short wall, clear of the player's ring.
local boxes = {
  { min = vec3(-100, -1, -100), max = vec3(100, 0, 100) },
  { min = vec3(-101, 0, -101), max = vec3(101, 3, -100) },
  { min = vec3(-101, 0, 100), max = vec3(101, 3, 101) },
  { min = vec3(-101, 0, -100), max = vec3(-100, 3, 100) },
  { min = vec3(100, 0, -100), max = vec3(101, 3, 100) },
}
local HALVES = { vec3(0.8, 0, 0.8), vec3(0.8, 0, 0.8), vec3(3, 0, 0.3), vec3(0.3, 0, 3) }

for x = -95, 95, 10 do
  for z = -95, 95, 10 do
    local half = HALVES[math.random(#HALVES)]
    local center = vec3(x + 3 * math.random() - 1.5, 0, z + 3 * math.random() - 1.5)
    if math.abs(center:length() - 30) > 3 + half:length() then
      table.insert(boxes, { min = center - half, max = center + half + vec3(0, 3, 0) })
    end
  end
end

return { boxes = boxes }
