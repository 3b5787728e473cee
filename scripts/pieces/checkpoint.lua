-- A flag to which the player comes back after dying. Only the last one reached is raised.
local piece = require "pieces.piece"
local volume = require "pieces.volume"
local wiring = require "pieces.wiring"

local RETRY_SECONDS = 0.5
local TRAIL_SECONDS = 10 -- one that has given up still has its target

local checkpoint = aggro.actor(
  "checkpoint",
  piece.props({
    model = "models/pieces/checkpoint.glb",
    box = vec3(2.4, 2.4, 2.4),
    sound = "sounds/pieces/checkpoint.wav",
    by = "player",
    touch = true,
    once = false,
    start = "off",
  })
)

checkpoint.states.off = {
  enter = function(self)
    piece.pose(self, "off", self:animation() and 0.6 or 0)
  end,
}

checkpoint.states.on = {
  enter = function(self)
    piece.pose(self, "on", 0.6)
  end,
}

---@param self aggro.Actor
---@return boolean # whether anybody within its `safe_range` of the player is after them
local function is_unsafe(self)
  local player, range = aggro.world.player(), self.props.safe_range
  if not (player and range) then return false end
  local target = require "ai.target"
  for _, other in ipairs(aggro.world.near(player, range, { alive = true })) do
    local ago = other.data.target == player and select(2, target.last_known(other))
    if ago and ago < TRAIL_SECONDS then return true end
  end
  return not player:alive()
end

---@param self aggro.Actor
---@param activator? aggro.Actor
local function reach(self, activator)
  if self:state() == "on" or self.data.spent or not piece.enabled(self) then return end
  if is_unsafe(self) then
    if not self.data.waiting then self:after(RETRY_SECONDS, "retry") end
    self.data.waiting = { activator = activator }
    return
  end
  if not piece.unlocks(self, activator) then return end
  local former = piece.present(aggro.world.data.checkpoint)
  if former and former ~= self then former:go("off", "another was reached") end
  aggro.world.data.checkpoint = self
  self.data.spent = wiring.flag(self.props.once) or nil
  self:go("on", "it was reached")
  local player = aggro.world.player()
  if player and player:alive() then require("pieces.respawn").note(self, player) end
  piece.set_off(self, activator)
  require("game").checkpoint()
end

volume.add(checkpoint, { enter = reach })

---@param self aggro.Actor
---@param event aggro.Event
function checkpoint.on.use(self, event)
  reach(self, event.activator)
end

---@param self aggro.Actor
function checkpoint.on.retry(self)
  local waiting = self.data.waiting
  self.data.waiting = nil
  if waiting then reach(self, piece.present(waiting.activator)) end
end

return checkpoint
