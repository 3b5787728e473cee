-- Finding room to get away from an attack.
local evade = {}

local LEAST_ROOM = 1

---@param self aggro.Actor
---@param goal vec3
---@return vec3? # the goal, or as far towards it as it can walk straight, unless that is too little
local function room_towards(self, goal)
  local wall =
    aggro.nav.raycast(self, goal, { radius = self.props.radius, height = self.props.height })
  if not wall then return goal end
  return wall.distance >= LEAST_ROOM and wall.position or nil
end

---@param self aggro.Actor
---@param threat vec3
---@param factor number how many times its present distance it wants to be
---@return vec3?
function evade.behind(self, threat, factor)
  return room_towards(self, threat + (self:position() - threat) * vec3(factor, 1, factor))
end

---@param self aggro.Actor
---@param threat vec3
---@param distance number
---@return vec3?
function evade.beside(self, threat, distance)
  local side = (self:position() - threat):flat():normalized():rotated(90) * distance
  return room_towards(self, self:position() + side) or room_towards(self, self:position() - side)
end

return evade
