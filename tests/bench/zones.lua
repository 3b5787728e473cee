-- Times rays at an actor that has hit zones, alone and at the front of a crowd, as it animates:
-- aggro sim zones.lua MODEL CLIP
local TICKS, RAYS_A_TICK = 200, 100

local sim, world = aggro.sim, aggro.world
local model, clip = arg[1], assert(arg[2], "usage: zones.lua MODEL CLIP")
aggro.actor("dummy", { model = model, movement = "none", health = 1, zones = true })

---@param rows integer of 15 actors, 1.2 m apart
---@return number # microseconds for each ray
local function measure(rows)
  world.load({ boxes = { { min = vec3(-30, -1, -30), max = vec3(30, 0, 30) } } })
  world.spawn("dummy", vec3(0, 0, 0)):play(clip)
  for i = 15, rows * 15 - 1 do
    world.spawn("dummy", vec3(i % 15 - 7, 0, -math.floor(i / 15)) * 1.2):play(clip)
  end
  local from, aims = vec3(0, 1.5, 20), {}
  for i = 1, RAYS_A_TICK do
    aims[i] = vec3(math.random() * 0.6 - 0.3, math.random() * 1.6 + 0.1, -2)
  end
  local seconds, hits = 0, 0
  for _ = 1, TICKS do
    sim.step()
    local before = os.clock()
    for _, aim in ipairs(aims) do
      local hit = aggro.physics.raycast(from, aim)
      hits = hits + (hit and hit.zone and 1 or 0)
    end
    seconds = seconds + os.clock() - before
  end
  assert(hits > TICKS * RAYS_A_TICK / 4, "too few rays hit")
  return seconds * 1e6 / (TICKS * RAYS_A_TICK)
end

print(('{"alone_us":%.2f,"crowd_us":%.2f}'):format(measure(0), measure(15)))
