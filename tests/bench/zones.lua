-- Times rays at an actor that has hit zones, alone and at the front of a crowd, as it animates:
-- aggro sim zones.lua MODEL CLIP
local RAYS = 10000

local sim, world = aggro.sim, aggro.world
local model, clip = arg[1], assert(arg[2], "usage: zones.lua MODEL CLIP")
aggro.actor("dummy", { model = model, movement = "none", health = 1, zones = true })

---@param rows integer of 15 actors, 1.2 m apart
---@param per_tick integer the rays of one tick find the same pose
---@return number # microseconds for each ray
local function measure(rows, per_tick)
  world.load({ boxes = { { min = vec3(-30, -1, -30), max = vec3(30, 0, 30) } } })
  world.spawn("dummy", vec3(0, 0, 0)):play(clip)
  for i = 15, rows * 15 - 1 do
    world.spawn("dummy", vec3(i % 15 - 7, 0, -math.floor(i / 15)) * 1.2):play(clip)
  end
  local from, seconds, hits = vec3(0, 1.5, 20), 0, 0
  for ray = 1, RAYS do
    if ray % per_tick == 0 then sim.step() end
    local aim = vec3(math.random() * 0.6 - 0.3, math.random() * 1.6 + 0.1, -2)
    local before = sim.clock()
    local hit = aggro.physics.raycast(from, aim)
    seconds = seconds + sim.clock() - before
    hits = hits + (hit and hit.zone and 1 or 0)
  end
  assert(hits > RAYS / 4, "too few rays hit")
  return seconds * 1e6 / RAYS
end

local FORMAT = '{"first_us":%.2f,"later_us":%.2f,"crowd_us":%.2f}'
print(FORMAT:format(measure(0, 1), measure(0, 100), measure(15, 100)))
