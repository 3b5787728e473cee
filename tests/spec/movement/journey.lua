-- Sends actors somewhere, and fails if one passes through anything on its way.
local scene = require "spec.scene"

local journey = {}

---@return fun() # to call after each tick
function journey.watch(actor, shares)
  local last = actor:position()
  return function()
    local now = actor:position()
    for _, share in ipairs(shares or { 0.5 }) do
      local up = vec3(0, share * actor.props.height, 0)
      local hit = aggro.physics.raycast(last + up, now + up, { ignore = actor })
      assert(not hit or now == last, ("it passed through something at %s"):format(now))
    end
    last = now
  end
end

function journey.wait(actor, ticks, shares)
  local check = journey.watch(actor, shares)
  for _ = 1, ticks do
    aggro.sim.step()
    check()
  end
  return actor:move_status()
end

function journey.arrive(actor, goal, ticks, shares)
  actor:move_to(goal)
  scene.until_arrived({ actor }, ticks, journey.watch(actor, shares))
  assert(actor:distance_to(goal) < 0.2, ("it arrived at %s"):format(actor:position()))
end

-- Places a level's parts, all turned by `yaw` about the origin and then shifted.
function journey.site(yaw, shift)
  local site = {}
  function site.point(x, y, z)
    return vec3(x, y, z):rotated(yaw) + shift
  end
  -- A thin slab, for a level's `ramps`.
  function site.slab(y0, z0, y1, z1, width)
    return { from = site.point(0, y0, z0), to = site.point(0, y1, z1), width = width }
  end
  return site
end

function journey.prop(position, size, props)
  props = props or {}
  props.movement, props.box = props.movement or "none", size
  return (scene.actor(position, props))
end

return journey
