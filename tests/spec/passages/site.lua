-- Levels with a doorway or a ledge, and crowds to send across them.
local scene = require "spec.scene"
local box = scene.box

local site = {}

site.SOUTH, site.NORTH = vec3(0, 0, -8), vec3(0, 0, 8)

-- A wall along X, with a gap of this width at the origin. It ends at `reach` on the east side.
function site.wall(width, reach)
  scene.floor({
    box(-20, 0, -0.2, -width / 2, 3, 0.2),
    box(width / 2, 0, -0.2, reach or 20, 3, 0.2),
  })
end

function site.door(props, reach)
  props = props or {}
  props.box = props.box or vec3(2, 3, 0.2)
  site.wall(props.box.x, reach)
  return aggro.world.spawn("base:door", vec3(), props)
end

site.BELOW, site.ABOVE = vec3(0, 0, -9), vec3(0, 4, 9)

-- A ledge 4 m high, north of Z = 1.5, and a lift that rests beside it on the floor.
function site.lift(props)
  scene.floor({ box(-20, 0, 1.5, 20, 4, 20) })
  props = props or {}
  props.box = props.box or vec3(3, 0.2, 3)
  props.stops = props.stops or { vec3(), vec3(0, 3.8, 0) }
  return aggro.world.spawn("base:lift", props.stops[1], props)
end

local kind =
  aggro.actor("commuter", { speed = 3, health = 10, opens_doors = true, uses_lifts = true })
kind.states.dead = {}

function site.walker(position, props)
  return aggro.world.spawn(kind.name, position, props)
end

-- Spawns them in rows round `from`, and sends each to its own place round `to`.
function site.crowd(count, from, to, props_of)
  local walkers = {}
  for i = 1, count do
    local offset = vec3((i - 1) % 5 - 2, 0, math.floor((i - 1) / 5) - 2) * 1.6
    walkers[i] = site.walker(from + offset, props_of and props_of(i))
    walkers[i].data.goal = to + offset
    walkers[i]:move_to(to + offset)
  end
  return walkers
end

-- Fails if one is ever stuck, jumps, or is in the air or in a wall.
function site.deliver(walkers, seconds)
  local last, up = {}, vec3(0, 0.9, 0)
  scene.until_arrived(walkers, seconds * 60, function(walker)
    local feet = walker:position()
    local before = last[walker] or feet
    last[walker] = feet
    if walker:move_status() == "stuck" or (feet - before):flat():length() > 0.3 then
      error(("one is %s at %s, from %s"):format(walker:move_status(), feet, before))
    end
    if (aggro.world.tick() + walker:id()) % 4 ~= 0 then return end
    local obstacles = { actors = "obstacles" }
    assert(not aggro.physics.raycast(before + up, feet + up, { actors = false }), "in a wall")
    obstacles.radius = 0.3
    assert(aggro.physics.raycast(feet + up, feet + up / 6, obstacles), "in the air")
  end)
  for _, walker in ipairs(walkers) do
    assert(walker:distance_to(walker.data.goal) < 1.5, "it is not at its goal")
  end
end

function site.send(walker, goal, seconds)
  walker.data.goal = goal
  walker:move_to(goal)
  site.deliver({ walker }, seconds)
end

function site.until_height(actor, height, seconds)
  assert(aggro.sim.step_until(function()
    return math.abs(actor:position().y - height) < 0.02
  end, seconds * 60))
end

function site.tell(actor, event, data)
  actor:send(actor, event, data)
  aggro.sim.step(2)
end

return site
