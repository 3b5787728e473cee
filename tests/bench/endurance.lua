-- Compares the end of a long game with its start: aggro sim endurance.lua SCENE MINUTES
--   kills   one of the base game's enemies, of each kind in turn, comes and is killed every second
--   bodies  a prop of a new size is thrown in every second, and goes after three
local SPELL = 5 * 60 -- seconds that are timed at each end

local sim, world = aggro.sim, aggro.world
local KINDS = { "brute", "chicken", "knight", "robot", "scorpion", "stalker", "troll" }
local scenes, props = {}, {}

aggro.actor("prop", { movement = "body" })

function scenes.kills(second)
  local place = vec3(8 * math.sin(second), 0, 8 * math.cos(second))
  local enemy = world.spawn("base:" .. KINDS[second % #KINDS + 1], place)
  sim.step(45)
  enemy:hurt(1e6, world.player())
  sim.step(15)
end

function scenes.bodies(second)
  local turn = second % 3 + 1
  if props[turn] then props[turn]:remove() end
  local size = vec3(0.1 + math.random(), 0.1 + math.random(), 0.1 + math.random())
  props[turn] = world.spawn("prop", vec3(5, 3, 0), { box = size })
  props[turn]:push(vec3(math.random(), -10, math.random()))
  sim.step(60)
end

local scene = assert(scenes[arg[1]], "usage: endurance.lua kills|bodies MINUTES")
local seconds, played = assert(tonumber(arg[2])) * 60, 0

---@param count number seconds
---@return number # milliseconds of processor time for a tick
local function play(count)
  local before = os.clock()
  for _ = 1, count do
    played = played + 1
    scene(played)
  end
  return (os.clock() - before) * 1000 / (count * 60)
end

-- The C library's heap, where Bullet's memory is. Lua's holds the log behind `sim.events`, which
-- grows to its limit.
---@param name string
---@return string # members of a JSON object
local function measure(name)
  local ms, status = play(SPELL), assert(io.open("/proc/self/smaps"))
  local megabytes = status:read("a"):match("%[heap%].-Rss:%s*(%d+)") / 1024
  status:close()
  local FORMAT = '"%s":{"tick_ms":%.4f,"memory_mb":%.1f,"actors":%d}'
  return FORMAT:format(name, ms, megabytes, #world.actors())
end

world.load({ boxes = { { min = vec3(-30, -1, -30), max = vec3(30, 0, 30) } } })
world.spawn("base:player", vec3(0, 0, 0), { health = 1e9 })
play(60)
local first = measure("first")
play(seconds - 60 - 2 * SPELL)
print(("{%s,%s}"):format(first, measure("last")))
assert(#sim.errors() == 0, "a script failed")
