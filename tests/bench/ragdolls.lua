-- Times each tick of a scene with ragdolls, in processor time: aggro sim ragdolls.lua SCENE.
--   live      20 knights on stairs and the floor, thrown again before any can settle
--   settled   500 that have come to rest
--   massacre  300 fall each second, and get up to fall again
local WARM_UP, MEASURED = 300, 1300

local sim, world = aggro.sim, aggro.world

aggro.actor("doll", { model = "base:models/knight.glb", solid = false })

local boxes = { { min = vec3(-30, -1, -30), max = vec3(30, 0, 30) } }
for i = 1, 10 do
  boxes[#boxes + 1] = { min = vec3(-10, 0, 0.3 * i), max = vec3(10, 0.18 * i, 8) }
end
world.load({ boxes = boxes })

local function fall(x, z, doll)
  doll = doll or world.spawn("doll", vec3())
  doll:teleport(vec3(x, math.max(0, math.min(0.6 * z + 0.2, 2)), z))
  doll.data.home = doll:position()
  doll:ragdoll(true, { impulse = vec3(0, 0, -100), position = doll:eye() })
  return doll
end

local dolls, scenes = {}, {}

function scenes.live(tick)
  for i = 1, 20 do
    dolls[i] = dolls[i] or fall(i - 10, i % 2 == 0 and 2 or -4)
    if (tick + 3 * i) % 60 == 0 then
      local home = dolls[i].data.home - dolls[i]:position()
      dolls[i]:ragdoll(true, { impulse = vec3(home.x, 3, home.z) * 80, position = dolls[i]:eye() })
    end
    assert(dolls[i]:ragdoll_state() == "falling")
  end
end

function scenes.settled(tick)
  for i = 1, tick == 1 and 500 or 0 do
    fall(i % 25 * 2 - 25, math.floor(i / 25) * 2 - 20)
  end
end

function scenes.massacre(tick)
  for i = 1, 5 do
    local index = tick % 120 * 5 + i
    local next_up = dolls[(tick + 45) % 120 * 5 + i]
    if next_up then next_up:ragdoll(false) end
    dolls[index] = fall(40 * math.random() - 20, 40 * math.random() - 20, dolls[index])
  end
end

local function memory()
  local status = assert(io.open("/proc/self/status"))
  local text = status:read("a")
  status:close()
  return tonumber(text:match("VmRSS:%s*(%d+)")) / 1024
end

local scene = assert(scenes[arg[1]], "usage: ragdolls.lua live|settled|massacre")
local times, first = {}, 0
for tick = 1, WARM_UP + MEASURED do
  local before = os.clock()
  scene(tick)
  sim.step()
  if tick > WARM_UP then times[#times + 1] = ("%.3f"):format((os.clock() - before) * 1000) end
  if tick == 500 then first = memory() end
end
assert(#sim.errors() == 0, "a script failed")
local FORMAT = '{"ticks_ms":"%s","first_mb":%.1f,"last_mb":%.1f}'
print(FORMAT:format(table.concat(times, " "), first, memory()))
