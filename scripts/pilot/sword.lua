-- Fights with the sword, and keeps its shield up between swings.
local controls = require "pilot.controls"
local cooldown = require "ai.cooldown"
local target = require "ai.target"
local way = require "pilot.way"

local sword = {}

local THREAT_RANGE, MARGIN = 3.5, 0.3

---@param player aggro.Actor
---@return aggro.Actor? # the nearest that is after it, and close
function sword.threat(player)
  for _, foe in ipairs(aggro.world.near(player, THREAT_RANGE, { team = "enemy", alive = true })) do
    if target.in_sight(foe) == player and player:can_strike(foe) then return foe end
  end
end

---Sets the controls for one tick.
---@param route pilot.Way
---@param player aggro.Actor
---@param foe aggro.Actor
---@param gait? pilot.Gait
function sword.step(route, player, foe, gait)
  local input = route.input
  local gap = player:distance_to(foe) - foe.props.radius - player.props.swing_reach
  if gap > 0 or not player:can_strike(foe) then
    return way.step(route, player, foe:position(), gait)
  end
  controls.aim(input, player, (foe:position() + foe:eye()) / 2)
  if gap > -2 * MARGIN then
    controls.move(input, player, foe:position() - player:position(), gait)
  end
  input.block = not cooldown.ready(player, "swing")
  input.swing = not input.block and gap < -MARGIN and not aggro.input.down("swing")
end

return sword
