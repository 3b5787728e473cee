-- Takes the player to another level.
local gate = aggro.actor("gate", {
  model = "models/gate.glb",
  movement = "none",
  solid = false,
  box = vec3(1.8, 2.8, 0.2),
  to = "hub",
  label = "To the hub",
})

---@param self aggro.Actor
---@param event aggro.Event
function gate.on.touched(self, event)
  local player = event.actor
  if player ~= aggro.world.player() or not player:alive() then return end
  -- One who backs into it in a fight does not mean to leave.
  if player:angle_to(self) < 90 then aggro.world.load(self.props.to) end
end
