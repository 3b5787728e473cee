-- The place that a door fills when it is shut: who is in it, and which doors share it.
local doorway = {}

local TOUCHING = 0.12
local TALLEST_OR_WIDEST = 4 -- of those who are looked for

---From the middle to one end of its width.
---@param door aggro.Actor
---@return vec3
function doorway.half_width(door)
  local box = door.props.box --[[@as vec3]]
  local half = box.x >= box.z and vec3(box.x / 2, 0, 0) or vec3(0, 0, box.z / 2)
  return half:rotated(door.props.yaw)
end

---From its sides, seen from above.
---@param door aggro.Actor
---@param point vec3
---@return number
local function gap_to(door, point)
  local offset, box = (point - door:home()):rotated(-door.props.yaw), door.props.box --[[@as vec3]]
  local x, z = math.abs(offset.x) - box.x / 2, math.abs(offset.z) - box.z / 2
  return vec3(math.max(x, 0), 0, math.max(z, 0)):length()
end

---@param door aggro.Actor
---@param base number
---@param height number
---@return boolean
local function is_level_with(door, base, height)
  local above = base - door:home().y
  return above < door.props.box.y + 0.05 and above + height > 0
end

---Creatures and loose things, but not the level's fixtures.
---@param actor aggro.Actor
---@return boolean
local function comes_and_goes(actor)
  local props = actor.props
  if props.movement == "platform" then return false end
  return props.movement ~= "none" or (props.solid == true and actor:team() ~= "neutral")
end

---@param door aggro.Actor
---@param reach number
---@return aggro.Actor[] # the living who are within that many metres of it
function doorway.visitors(door, reach)
  local found = {}
  local radius = door.props.box:length() + reach + TALLEST_OR_WIDEST
  for _, actor in ipairs(aggro.world.near(door:home(), radius, { alive = true })) do
    local feet, props = actor:position(), actor.props
    if
      gap_to(door, feet) < props.radius + reach
      and is_level_with(door, feet.y, props.height)
      and comes_and_goes(actor)
    then
      found[#found + 1] = actor
    end
  end
  return found
end

---@param a aggro.Actor
---@param b aggro.Actor
---@return boolean # whether an end of the first meets the second
local function meets(a, b)
  local half = doorway.half_width(a)
  local gap = math.min(gap_to(b, a:home() + half), gap_to(b, a:home() - half))
  return gap < TOUCHING and is_level_with(b, a:home().y, a.props.box.y + 0.05)
end

---@param a aggro.Actor
---@param b aggro.Actor
---@return boolean
local function are_partners(a, b)
  local group = a.props.group
  if group ~= b.props.group then return false end
  if group ~= nil then return group ~= false end
  return meets(a, b) and meets(b, a)
end

---@param door aggro.Actor
---@return aggro.Actor[] # it, and then all that open and shut with it
function doorway.leaves(door)
  local filter = { type = "base:door", alive = true }
  local others = door.props.group and aggro.world.actors(filter)
    or aggro.world.near(door:home(), 4 * door.props.box:length(), filter)
  local leaves, seen = { door }, { [door] = true }
  for _, leaf in ipairs(leaves) do
    for _, other in ipairs(others) do
      if not seen[other] and are_partners(leaf, other) then
        seen[other] = true
        leaves[#leaves + 1] = other
      end
    end
  end
  return leaves
end

return doorway
