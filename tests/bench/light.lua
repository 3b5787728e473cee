-- Times `light_at`, called from Lua, among 50 lights in rooms with doors: aggro sim light.lua
local LIGHTS, PLACES, ROUNDS, SIDE, ROOM = 50, 2000, 30, 40, 8

local world = aggro.world
aggro.actor("door", { movement = "none", box = vec3(2, 3, 0.2) })
aggro.actor("lamps", { movement = "none", solid = false })
aggro.actor("torches", {})

---@param height number
---@return vec3
local function somewhere(height)
  return vec3(math.random() * SIDE, height, math.random() * SIDE)
end

---@param range number
---@param carrier? string without one, the lights are the level's
local function build(range, carrier)
  local boxes, lights = { { min = vec3(-1, -1, -1), max = vec3(SIDE + 1, 0, SIDE + 1) } }, {}
  local spawns = {}
  for x = 0, SIDE - 1, ROOM do
    for z = 0, SIDE - 1, ROOM do
      boxes[#boxes + 1] = { min = vec3(x, 0, z), max = vec3(x + ROOM - 2, 3, z + 0.3) }
      boxes[#boxes + 1] = { min = vec3(x, 0, z), max = vec3(x + 0.3, 3, z + ROOM - 2) }
      spawns[#spawns + 1] = vec3(x + ROOM - 1, 0, z + 0.15)
    end
  end
  for i = 1, carrier and 0 or LIGHTS do
    lights[i] = { position = somewhere(2), range = range, strength = 0.5 }
  end
  world.load({ boxes = boxes, lights = lights, sunlight = "#303850", ambient = "#303848" })
  for _, position in ipairs(spawns) do
    world.spawn("door", position)
  end
  for _ = 1, carrier and LIGHTS or 0 do
    local light = { range = range, strength = 0.5, offset = vec3(0.4, 1.7, 0.3) }
    world.spawn(carrier --[[@as string]], somewhere(0), { light = light })
  end
end

---@param range number
---@param carrier? string
---@return number # microseconds for each call
local function measure(range, carrier)
  build(range, carrier)
  local places, light_at, best, sum = {}, world.light_at, math.huge, 0
  for i = 1, PLACES do
    places[i] = somewhere(1)
  end
  for _ = 1, ROUNDS do
    local before = os.clock()
    for i = 1, PLACES do
      sum = sum + light_at(places[i])
    end
    best = math.min(best, os.clock() - before)
  end
  assert(sum > 0.1 * ROUNDS * PLACES, "it is too dark to be a test")
  return best * 1e6 / PLACES
end

local FORMAT = '{"level_us":%.2f,"lamps_us":%.2f,"torches_us":%.2f,'
  .. '"level_dense_us":%.2f,"lamps_dense_us":%.2f}'
print(
  FORMAT:format(
    measure(8),
    measure(8, "lamps"),
    measure(8, "torches"),
    measure(60),
    measure(60, "lamps")
  )
)
