-- The tick in which the first walker of each size is spawned and sent off: new_sizes.lua LEVEL
local sim, world, nav = aggro.sim, aggro.world, aggro.nav
local SECONDS_OF_PLAY = 4

aggro.actor("giant", { movement = "walk", radius = 1.2, height = 3.2 })
aggro.actor("hopper", { movement = "walk", radius = 0.3, height = 1, jump_height = 2 })
world.load(arg[1])
world.spawn("base:knight", nav.nearest(vec3()))
sim.step(2)
os.execute("sleep " .. (arg[2] or SECONDS_OF_PLAY))

local from, to = nav.nearest(vec3(-20, 0, -20)), nav.nearest(vec3(20, 0, 20))

---@param name string
---@param props? table
---@return number ms
local function first(name, props)
  local began = sim.clock()
  world.spawn(name, from, props):move_to(to)
  sim.step(1)
  return 1000 * (sim.clock() - began)
end

print(
  ('{"base_ms":%.1f,"own_ms":%.1f,"jumper_ms":%.1f,"unforeseen_ms":%.1f,"hash":"%s"}'):format(
    first("base:troll"),
    first("giant"),
    first("hopper"),
    first("giant", { radius = 2 }),
    sim.hash()
  )
)
