-- A level's point. It is won when no actor of the type `clear` is left alive, and the player is.
-- The HUD shows its `text`, what is left, and the victory.
local quest = aggro.actor("quest", {
  name = "quest",
  movement = "none",
  solid = false,
  tint = "#00000000",
  text = "Destroy the robots",
  clear = "base:robot",
  start = "open",
})

quest.states.open = {
  update = function(self)
    self.data.left = #aggro.world.actors({ type = self.props.clear, alive = true })
    local player = aggro.world.player()
    if self.data.left > 0 or not (player and player:alive()) then return end
    player:sound("sounds/victory.wav")
    self:emit("level_won")
    return "won", "nothing is left"
  end,
}

quest.states.won = {}
