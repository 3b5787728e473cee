-- Ragdolls, and measures of them, for the specs.
local dolls = {}

aggro.actor("doll", { model = "base:models/knight.glb", health = 100, solid = false })

dolls.PARTS = { "hips", "head", "left_hand", "right_hand", "left_foot", "right_foot" }

function dolls.at(doll, part)
  return doll:socket(doll:bone(part))
end

function dolls.limp(position, props, options)
  local doll = aggro.world.spawn("doll", position, props)
  assert(doll:ragdoll(true, options))
  return doll
end

-- The corners of the box round its head, hips, hands and feet.
function dolls.bounds(doll)
  local low, high = vec3(1e9, 1e9, 1e9), vec3(-1e9, -1e9, -1e9)
  for _, part in ipairs(dolls.PARTS) do
    local p = dolls.at(doll, part)
    low = vec3(math.min(low.x, p.x), math.min(low.y, p.y), math.min(low.z, p.z))
    high = vec3(math.max(high.x, p.x), math.max(high.y, p.y), math.max(high.z, p.z))
  end
  return low, high
end

function dolls.top(doll)
  return select(2, dolls.bounds(doll)).y
end

function dolls.until_settled(doll, ticks, each_tick)
  assert(aggro.sim.step_until(function()
    if each_tick then each_tick() end
    return doll:ragdoll_state() == "settled"
  end, ticks))
end

return dolls
