-- Ends the level when the player enters it, or when it is sent `use`. The game goes on to the level
-- `to`, or else to its next, or else to its ending.
local game = require "game"
local piece = require "pieces.piece"
local volume = require "pieces.volume"

local exit = aggro.actor(
  "exit",
  piece.props({
    model = "models/pieces/exit.glb",
    box = vec3(1.6, 2.2, 1.6),
    sound = "sounds/pieces/exit.wav",
    by = "player",
    touch = true,
  })
)

---@param self aggro.Actor
---@param activator? aggro.Actor
local function leave(self, activator)
  local player = aggro.world.player()
  if self.data.taken or not piece.enabled(self) or player and not player:alive() then return end
  if not piece.unlocks(self, activator or player) then return end
  piece.set_off(self, activator)
  game.finish(self.props.to and tostring(self.props.to))
  self.data.taken = true
end

volume.add(exit, { enter = leave })

---@param self aggro.Actor
function exit.on.spawned(self)
  piece.pose(self, "idle")
end

---@param self aggro.Actor
---@param event aggro.Event
function exit.on.use(self, event)
  leave(self, event.activator)
end

return exit
