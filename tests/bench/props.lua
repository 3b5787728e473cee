-- Times each tick among 1,000 solid fixed actors and 1,000 crates at rest, while the player runs
-- between them: aggro sim props.lua LAYOUT. The crates stand `apart`, or touch in one `heap`.
local WARM_UP, MEASURED = 240, 1300

local sim, world = aggro.sim, aggro.world

local layouts = {}

function layouts.apart(i)
  return vec3(4 + i % 25 * 2, 0, math.floor(i / 25) * 2 - 40)
end

function layouts.heap(i)
  return vec3(0.82 + i % 10 * 0.8, math.floor(i / 500) * 0.8, math.floor(i % 500 / 10) * 0.8 - 20)
end

local place = assert(layouts[arg[1]], "usage: props.lua apart|heap")
aggro.actor("pillar", { movement = "none", radius = 0.3, height = 3 })
aggro.actor("door", { movement = "none", box = vec3(1, 2.5, 0.2), blocks_nav = true })
world.load({ boxes = { { min = vec3(-60, -1, -60), max = vec3(60, 0, 60) } } })
for i = 0, 999 do
  world.spawn(
    i % 5 == 0 and "door" or "pillar",
    vec3(-1 - i % 25 * 2, 0, math.floor(i / 25) * 2 - 40)
  )
  world.spawn("base:crate", place(i))
end
world.spawn("base:player", vec3(0, 0, -30))
sim.step(WARM_UP)

local times = {}
for tick = 1, MEASURED do
  sim.input({ forward = tick < 900 and 1 or -1 })
  local before = os.clock()
  sim.step()
  times[tick] = ("%.3f"):format((os.clock() - before) * 1000)
end
assert(#sim.errors() == 0, "a script failed")
print(('{"ticks_ms":"%s"}'):format(table.concat(times, " ")))
