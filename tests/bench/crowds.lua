-- Times enemies that are made of the AI library, and prints a line of JSON:
--   aggro sim crowds.lua knights COUNT LEVEL   base knights that see 60 m, and a player who circles
--   aggro sim crowds.lua armies COUNT LEVEL    two teams of soldiers, who march into each other
-- LEVEL is the 200 m square of the other hordes.
local chase = require "base:ai.chase"
local compose = require "base:ai.compose"
local melee = require "base:ai.melee"
local target = require "base:ai.target"

local WARM_UP, MEASURED = 180, 240
local EDGE, CIRCLE, PLAYER_SPEED = 98, 30, 4

local sim, world = aggro.sim, aggro.world
local count = assert(math.tointeger(arg[2]), "usage: crowds.lua knights|armies COUNT LEVEL")

local soldier = aggro.enemy("soldier", {
  health = 400,
  damage = 5,
  speed = 2.7,
  chase_speed = 2.7,
  sight_range = 15,
  sight_fov = 140,
  start = "march",
})
local cross_the_field = {
  enter = function(self)
    self:move_to(vec3(-self:home().x, 0, self:home().z))
  end,
}
soldier.states.march = compose.state(target.lookout({ found = "chase" }), cross_the_field)
soldier.states.chase = chase.state({ reached = "strike", lost = "march" })
soldier.states.strike = melee.state({ done = "chase" })
aggro.actor("dummy", { team = "player", movement = "none", health = 1e9 })

local function on_the_ground(from_x, to_x)
  while true do
    local x = from_x + math.random() * (to_x - from_x)
    local point = aggro.nav.nearest(vec3(x, 0, math.random() * 2 * EDGE - EDGE))
    if point and point.y < 1 then return point end
  end
end

local spawners = {}

function spawners.knights()
  return world.spawn("base:knight", on_the_ground(-EDGE, EDGE), { sight_range = 60 })
end

function spawners.armies(index)
  local side = index % 2 == 1 and 1 or -1
  local props = { team = "t" .. side, senses = { "t" .. -side }, yaw = -90 * side }
  return world.spawn("soldier", on_the_ground(2 * side, 40 * side), props)
end

world.load(arg[3])
local player = arg[1] == "knights" and world.spawn("dummy", vec3(CIRCLE, 0, 0))
local enemies, times, total = {}, {}, 0
for index = 1, count do
  enemies[index] = spawners[arg[1]](index)
end
for tick = 1, WARM_UP + MEASURED do
  local angle = tick / aggro.tick_rate * PLAYER_SPEED / CIRCLE
  if player then player:teleport(vec3(math.cos(angle), 0, math.sin(angle)) * CIRCLE) end
  local before = sim.clock()
  sim.step()
  if tick > WARM_UP then
    times[tick - WARM_UP] = (sim.clock() - before) * 1000
    total = total + times[tick - WARM_UP]
  end
end
assert(#sim.errors() == 0, "a script failed")

local fighting, ticks = 0, table.concat(times, " ")
for _, enemy in ipairs(enemies) do
  if enemy:alive() and enemy.data.target then fighting = fighting + 1 end
end
table.sort(times)
local FORMAT = '{"mean_ms":%.2f,"p99_ms":%.2f,"fighting":%d,"ticks_ms":"%s"}'
print(FORMAT:format(total / MEASURED, times[math.ceil(MEASURED * 0.99)], fighting, ticks))
