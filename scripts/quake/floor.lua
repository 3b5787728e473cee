-- Quake's authors leave things in the air, and the game lets them down as the map starts.
local floor = {}

local LIFT, FURTHEST = vec3(0, 0.5, 0), vec3(0, 8, 0)

---@param self aggro.Actor
function floor.settle(self)
  local from = self:position()
  local hit = aggro.physics.raycast(from + LIFT, from - FURTHEST, { actors = "obstacles" })
  if not hit or hit.distance == 0 then return end
  self:teleport(hit.position)
  if hit.actor then self:set_parent(hit.actor) end
end

return floor
