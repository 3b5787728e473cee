-- Ways to watch the base game's actors while the world steps.
local watch = {}

function watch.till(test, ticks)
  local done, taken = aggro.sim.step_until(test, ticks)
  if not done then error(taken, 2) end
  return taken
end

function watch.speed(actor)
  return actor:velocity():flat():length()
end

function watch.top_speed(actor, ticks)
  local top = 0
  for _ = 1, ticks do
    aggro.sim.step()
    top = math.max(top, watch.speed(actor))
  end
  return top
end

-- The sounds so far whose file is named `name`.
function watch.sounds(name)
  local found = {}
  for _, sound in ipairs(aggro.sim.sounds()) do
    if sound.name:find("/" .. name .. ".wav", 1, true) then table.insert(found, sound) end
  end
  return found
end

-- The ticks on which the actor lost health.
function watch.wounds(actor, ticks)
  local found = {}
  for _ = 1, ticks do
    local before = actor:health()
    aggro.sim.step()
    if actor:health() < before then table.insert(found, aggro.world.tick()) end
  end
  return found
end

-- Presses an action, and steps until what it emits has arrived.
function watch.tap(action)
  aggro.sim.input({ [action] = true })
  aggro.sim.step()
  aggro.sim.input({ [action] = false })
  aggro.sim.step()
end

function watch.big_floor(...)
  aggro.world.load({ boxes = { { min = vec3(-45, -1, -45), max = vec3(45, 0, 45) }, ... } })
end

return watch
