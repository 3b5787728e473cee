-- Whether a walk is over.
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

return travel
