-- Times each tick with 50 platforms, in processor time: aggro sim platforms.lua still|moving.
-- Each has four walkers and a crate aboard.
local WARM_UP, MEASURED = 180, 600

local sim, world = aggro.sim, aggro.world

local moving = arg[1] == "moving"
assert(moving or arg[1] == "still", "usage: platforms.lua still|moving")
aggro.actor("rider", { health = 10 })
world.load({ boxes = { { min = vec3(-40, -1, -40), max = vec3(40, 0, 40) } } })
local platforms = {}
for i = 0, 49 do
  local at = vec3(i % 10 * 7 - 35, 2, math.floor(i / 10) * 12 - 30)
  local stops = { at + vec3(0, 3, 5) }
  platforms[i + 1] = world.spawn("base:platform", at, { stops = stops, wait = 0, moving = moving })
  for yaw = 45, 315, 90 do
    world.spawn("rider", at + vec3(0, 0.25, 1.5):rotated(yaw))
  end
  world.spawn("base:crate", at + vec3(0, 0.25, 0))
end
sim.step(WARM_UP)

local times = {}
for tick = 1, MEASURED do
  local before = os.clock()
  sim.step()
  times[tick] = ("%.3f"):format((os.clock() - before) * 1000)
end
for _, platform in ipairs(platforms) do
  assert(#platform:riders() == 4, "a rider was lost")
end
assert(#sim.errors() == 0, "a script failed")
print(('{"ticks_ms":"%s"}'):format(table.concat(times, " ")))
