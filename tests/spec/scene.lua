-- Small levels and actors for the specs.
local scene = {}

function scene.box(x0, y0, z0, x1, y1, z1)
  return { min = vec3(x0, y0, z0), max = vec3(x1, y1, z1) }
end

-- A floor of 40 m a side, with the boxes in `level` on it.
function scene.floor(level)
  level = level or {}
  local boxes = table.move(level, 1, #level, 2, { scene.box(-20, -1, -20, 20, 0, 20) })
  aggro.world.load({ boxes = boxes, ramps = level.ramps, points = level.points })
end

local count = 0

-- A new type, and one actor of it.
function scene.actor(position, props)
  count = count + 1
  local kind = aggro.actor("thing_" .. count, props)
  return aggro.world.spawn(kind.name, position), kind
end

-- Something of the player's team that stays where it is put.
function scene.target(position)
  return (scene.actor(position, { team = "player", movement = "none", health = 100 }))
end

-- An enemy at the origin, and the real player `distance` ahead of it, facing it.
function scene.facing(name, distance, props)
  return aggro.world.spawn(name, vec3(0, 0, 0), props),
    aggro.world.spawn("player", vec3(0, 0, distance), { yaw = 180 })
end

function scene.until_state(actor, state, ticks)
  assert(aggro.sim.step_until(function()
    return actor:state() == state
  end, ticks))
end

function scene.until_arrived(actors, ticks, each_tick)
  assert(aggro.sim.step_until(function()
    local all = true
    for _, actor in ipairs(actors) do
      if each_tick then each_tick(actor) end
      all = all and actor:move_status() == "arrived"
    end
    return all
  end, ticks))
end

-- The states that it has been in since its first.
function scene.states(actor)
  local names = {}
  for i, change in ipairs(actor:history()) do
    names[i] = change.to
  end
  return names
end

return scene
