-- Turning that slows as it closes in.
local turn = {}

---Call it every tick. The actor's `turn_speed` still limits it.
---@param self aggro.Actor
---@param point vec3
---@param stiffness number per second
---@param dt number
function turn.smoothly(self, point, stiffness, dt)
  local position, forward = self:position(), self:forward()
  local offset = (point - position):flat()
  if offset:length() < 0.01 then return end
  local angle = (offset:yaw() - forward:yaw() + 180) % 360 - 180
  self:face(position + forward:rotated(angle * (1 - math.exp(-stiffness * dt))) * 1000)
end

return turn
