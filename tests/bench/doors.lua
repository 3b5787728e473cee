-- Times each tick in 400 rooms with 760 doors, while 2,000 walkers make for a player,
-- and half of them open doors: aggro sim doors.lua
local ROOMS, SIZE, WALKERS, WARM_UP, MEASURED = 20, 10, 2000, 60, 900

local sim, world = aggro.sim, aggro.world

local boxes, doorways = { { min = vec3(0, -1, 0), max = vec3(ROOMS, 0, ROOMS) * SIZE } }, {}
for i = 1, ROOMS - 1 do
  for j = 0, ROOMS do
    local line, from, to = i * SIZE, math.max((j - 0.4) * SIZE, 0), math.min(j + 0.4, ROOMS) * SIZE
    table.insert(boxes, { min = vec3(from, 0, line - 0.2), max = vec3(to, 3, line + 0.2) })
    table.insert(boxes, { min = vec3(line - 0.2, 0, from), max = vec3(line + 0.2, 3, to) })
    if j < ROOMS then
      table.insert(doorways, { vec3((j + 0.5) * SIZE, 0, line), 0 })
      table.insert(doorways, { vec3(line, 0, (j + 0.5) * SIZE), 90 })
    end
  end
end
world.load({ boxes = boxes })
for _, doorway in ipairs(doorways) do
  world.spawn(
    "base:door",
    doorway[1],
    { box = vec3(2, 3, 0.2), yaw = doorway[2], closes_after = 1 }
  )
end

aggro.actor("chaser", { speed = 3 })
local player = world.spawn("base:player", vec3(105, 0, 105))
for i = 1, WALKERS do
  local room = vec3(math.random(ROOMS) - 0.5, 0, math.random(ROOMS) - 0.5) * SIZE
  local place = room + vec3(math.random() - 0.5, 0, math.random() - 0.5) * 6
  world.spawn("chaser", place, { opens_doors = i % 2 == 0 }):move_to(player)
end
sim.step(WARM_UP)

local times = {}
for tick = 1, MEASURED do
  local before = os.clock()
  sim.step()
  times[tick] = ("%.3f"):format((os.clock() - before) * 1000)
end
assert(#sim.errors() == 0, "a script failed")
assert(#sim.events("approached") > 10000, "the doors were not used")
print(('{"ticks_ms":"%s"}'):format(table.concat(times, " ")))
