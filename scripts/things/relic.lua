-- A prize that the player takes by touching it.
local relic = aggro.actor("relic", {
  model = "models/relic.glb",
  movement = "none",
  solid = false,
  radius = 0.5,
  height = 1.4,
})

---@param self aggro.Actor
function relic.on.spawned(self)
  self:play("idle")
end

---@param self aggro.Actor
---@param event aggro.Event
function relic.on.touched(self, event)
  local taker = event.actor
  if not (taker:alive() and taker:team() == "player") then return end
  taker:sound("sounds/clang.wav")
  self:remove()
end
