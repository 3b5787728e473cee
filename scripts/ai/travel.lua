-- Questions about getting somewhere, for walkers and flyers alike.
local travel = {}

local SLACK = 0.2 -- beyond its radius, which is how far short of a dead end it stops

---An unreachable goal has that status from the first step, while the actor still walks as near as it
---can. This counts that walk too.
---@param self aggro.Actor
---@return boolean
function travel.under_way(self)
  local status = self:move_status()
  if status ~= "unreachable" then return status == "moving" end
  local route = self:route()
  return #route > 0 and self:distance_to(route[#route]) > self.props.radius + SLACK
end

---@param self aggro.Actor
---@return boolean # whether `move_to` takes it anywhere
function travel.is_mobile(self)
  local movement = self.props.movement
  return movement ~= "none" and movement ~= "body"
end

---How far towards a place it can go in a straight line.
---@param self aggro.Actor
---@param place vec3
---@return vec3
function travel.straight(self, place)
  local props, here = self.props, self:position()
  if props.movement ~= "fly" then
    local wall = aggro.nav.raycast(here, place, self)
    return wall and wall.position or place
  end
  local lift = vec3(0, props.height / 2, 0)
  local radius = 0.9 * math.min(props.radius, lift.y)
  local options = { actors = "obstacles", ignore = self, radius = radius }
  local wall = aggro.physics.raycast(here + lift, place + lift, options)
  return wall and here + (place - here):normalized() * math.max(0, wall.distance - SLACK) or place
end

---@param self aggro.Actor
---@param place vec3
---@return number? # the length of its way there; a flyer knows only of a straight one
function travel.distance(self, place)
  if self.props.movement ~= "fly" then return (aggro.nav.distance(self, place, self)) end
  return travel.straight(self, place) == place and self:distance_to(place) or nil
end

return travel
