-- Finds where an actor can be put, near a place, without being inside another or inside a wall.
local room = {}

local RINGS = 3
local GAP = 0.1
local STEP = 0.6

---@param actor aggro.Actor
---@param feet vec3
---@return aggro.Hit? # of what its body would overlap there
local function overlap(actor, feet)
  local radius, height = actor.props.radius, actor.props.height
  local low = feet + vec3(0, radius + math.min(height / 8, 0.2), 0)
  local high = feet + vec3(0, math.max(height - radius, low.y - feet.y + 0.01), 0)
  return aggro.physics.raycast(low, high, { radius = radius, ignore = actor })
end

---@param place vec3
---@return vec3?
local function floor_at(place)
  local rise = vec3(0, STEP, 0)
  local hit = aggro.physics.raycast(place + rise, place - rise * 2, { actors = false })
  return hit and hit.position
end

---@param actor aggro.Actor
---@param center vec3
---@param occupant? aggro.Actor
---@return vec3?
local function beside(actor, center, occupant)
  local stride, chest = 2 * actor.props.radius + GAP, vec3(0, actor.props.height / 2, 0)
  local needs_floor = floor_at(center) ~= nil
  local sight = { actors = "obstacles", ignore = { actor, occupant } }
  for ring = 1, RINGS do
    for i = 0, 6 * ring - 1 do
      local place = center + vec3(0, 0, ring * stride):rotated(i * 60 / ring)
      local feet = not needs_floor and place or floor_at(place)
      local is_open = feet and not aggro.physics.raycast(center + chest, feet + chest, sight)
      if feet and is_open and not overlap(actor, feet) then return feet end
    end
  end
end

---@param actor aggro.Actor
---@param center vec3
---@return boolean
local function is_crowded(actor, center)
  for _, other in ipairs(aggro.world.near(center, actor.props.radius + 2, { except = actor })) do
    local gap = other:distance_to(center) - other.props.radius - actor.props.radius
    if other.props.solid and gap < 0 then return true end
  end
  return false
end

---@param actor aggro.Actor
---@param center vec3
---@return vec3? # nil if others take up all the room
function room.near(actor, center)
  local hit = overlap(actor, center)
  if not hit then return center end
  local place = beside(actor, center, hit.actor)
  if place or hit.actor or is_crowded(actor, center) then return place end
  return center -- a tight spot, but the one that the level asks for
end

return room
