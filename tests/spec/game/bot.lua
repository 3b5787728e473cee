-- Plays a level through the same actions as a person.
local bot = {}

local world, input = aggro.world, aggro.sim.input

local function aim_at(player, point)
  local line = point - player:eye()
  input({
    aim_yaw = line:yaw() - player.data.placed_yaw,
    aim_pitch = math.deg(math.atan(line.y, line:flat():length())),
  })
end

local function middle(actor)
  return actor:position() + vec3(0, actor.props.height * 0.6, 0)
end

-- Walks the path to a place, whichever way it is looking.
local function walk(player, place, look)
  local path = assert(aggro.nav.path(player, place, { radius = 0.6 }))
  local next = path[3] and player:distance_to(path[2]) < 0.3 and path[3] or path[2]
  aim_at(player, look or next + vec3(0, 1.6, 0))
  local way = (next - player:position()):flat():normalized():rotated(-player:forward():yaw())
  input({ forward = way.z, strafe = -way.x })
end

local function fighters(player, range)
  local found = {}
  for _, enemy in ipairs(world.near(player, range, { team = "enemy", alive = true })) do
    if not enemy:is("chicken") then table.insert(found, enemy) end
  end
  return found
end

-- One tick of making for the quest's nearest goal, and shooting whatever comes into view.
function bot.fight(player, quest)
  for _, enemy in ipairs(fighters(player, 14)) do
    local hit = aggro.physics.raycast(player:eye(), middle(enemy), { ignore = player })
    if hit and hit.actor == enemy then
      aim_at(player, middle(enemy) + enemy:velocity() * hit.distance / 60)
      return input({ fire = true, strafe = 0, forward = hit.distance < 7 and -1 or 0 })
    end
  end
  input({ fire = false })
  local goal = world.near(player, math.huge, { type = quest.props.clear, alive = true })[1]
  if goal then walk(player, goal) end
end

-- One tick of walking up to the nearest enemy, and never fighting back.
function bot.surrender(player)
  local enemy = fighters(player, math.huge)[1]
  if player:distance_to(enemy) > 2.5 then return walk(player, enemy) end
  input({ forward = 0, strafe = 0 })
end

-- Walks into a gate, and answers the level that it leads to.
function bot.enter(gate)
  local player, from = world.player(), world.level()
  aggro.sim.step()
  assert(aggro.sim.step_until(function()
    if world.level() ~= from then return true end
    walk(player, gate)
  end, 600))
  input({ forward = 0, strafe = 0, aim_yaw = 0 })
  return world.level()
end

return bot
