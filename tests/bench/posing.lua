-- Times what each order adds to a tick, and to a pose, for each of 2,000 knights that walk:
-- aggro sim --threads 1 posing.lua
local COUNT, TICKS, ROUNDS = 2000, 30, 5

local sim, world = aggro.sim, aggro.world
aggro.actor("walker", { model = "base:models/knight.glb" })

local ORDERS = {
  { "nothing", function() end },
  {
    "look_at",
    function(actor, target)
      actor:look_at(target)
    end,
  },
  {
    "reach",
    function(actor, target)
      actor:reach("hand_left", target)
    end,
  },
  {
    "plant_feet",
    function(actor)
      actor:set("plant_feet", true)
    end,
  },
  {
    "root_motion",
    function(actor)
      actor:play("attack", { root_motion = true })
    end,
  },
}

---@return number # the least of several rounds, in nanoseconds for each actor
local function least(work)
  local best = math.huge
  for _ = 1, ROUNDS do
    local before = os.clock()
    work()
    best = math.min(best, os.clock() - before)
  end
  return best * 1e9 / COUNT
end

for _, order in ipairs(ORDERS) do
  world.load({ boxes = { { min = vec3(-80, -1, -80), max = vec3(80, 0, 80) } } })
  local target, actors = world.spawn("walker", vec3(0, 0, 70)), {}
  for i = 1, COUNT do
    actors[i] = world.spawn("walker", vec3(i % 50 - 25, 0, math.floor(i / 50) - 25) * 2)
    actors[i]:play("walk")
    actors[i]:move(vec3(0, 0, 1))
    order[2](actors[i], target)
  end
  local tick = least(function()
    sim.step(TICKS)
  end) / TICKS
  local pose = least(function()
    for _, actor in ipairs(actors) do
      actor:socket("head")
    end
  end)
  print(('{"order":"%s","tick_ns":%.0f,"socket_ns":%.0f}'):format(order[1], tick, pose))
end
