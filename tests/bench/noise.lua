-- Times a noise among 200 hearers, all in range, in 64 rooms whose doorways are a quarter shut.
local HEARERS, NOISES, RADIUS, ROOM, HALF = 200, 300, 25, 8, 32

local sim, world = aggro.sim, aggro.world
aggro.actor("hearer", { movement = "none", solid = false, hearing_range = RADIUS })
aggro.actor("door", { movement = "none", blocks_nav = true, box = vec3(2, 3, 0.3) })

local function load_rooms()
  local boxes, doors = { { min = vec3(-HALF, -1, -HALF), max = vec3(HALF, 0, HALF) } }, {}
  for line = -HALF + ROOM, HALF - ROOM, ROOM do
    for middle = -HALF, HALF, ROOM do
      local from, to = math.max(middle - 3, -HALF), math.min(middle + 3, HALF)
      table.insert(boxes, { min = vec3(from, 0, line - 0.2), max = vec3(to, 3, line + 0.2) })
      table.insert(boxes, { min = vec3(line - 0.2, 0, from), max = vec3(line + 0.2, 3, to) })
      if middle < HALF and math.random(2) == 1 then
        table.insert(doors, vec3(middle + 4, 0, line))
      end
    end
  end
  world.load({ boxes = boxes })
  for _, position in ipairs(doors) do
    world.spawn("door", position)
  end
end

---@param reach number
---@return vec3 # clear of the walls
local function somewhere(reach)
  local point = vec3(0, 0, reach * math.sqrt(math.random())):rotated(360 * math.random())
  local clear = (point.x + 0.5) % ROOM > 1 and (point.z + 0.5) % ROOM > 1
  return clear and point or somewhere(reach)
end

---@param through_walls boolean
---@return number first microseconds
---@return number median
---@return number heard by how many, on average
local function measure(through_walls)
  load_rooms()
  for _ = 1, HEARERS do
    world.spawn("hearer", somewhere(RADIUS - 5), { hearing_through_walls = through_walls })
  end
  local times = {}
  for count = 1, NOISES do
    local position, before = somewhere(5), sim.clock()
    world.noise(position, RADIUS, nil, { kind = "shot" })
    times[count] = (sim.clock() - before) * 1e6
    sim.step()
  end
  local heard = #sim.events("heard") / NOISES
  assert(heard > HEARERS / 4, "too few heard it")
  local first = times[1]
  table.sort(times)
  return first, times[math.floor(NOISES / 2)], heard
end

local _, plain = measure(true)
print(
  ('{"plain_us":%.1f,"first_us":%.0f,"round_us":%.1f,"heard":%.0f}'):format(plain, measure(false))
)
