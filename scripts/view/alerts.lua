-- Which enemies have noticed the player, for the signs over their heads and for the music.
local suspicion = require "ai.suspicion"

local alerts = {}

local MOST, RANGE, MEMORY = 16, 45, 2

---Sight alone is not enough, or a sleeper or a mimic would give itself away.
---@param enemy aggro.Actor
---@param player aggro.Actor
---@return boolean
function alerts.noticed(enemy, player)
  if enemy.data.target == player then return true end
  if enemy.data.stealth_alert then return false end
  local _, ago = enemy:last_seen(player)
  if not ago or ago > MEMORY or suspicion.level(enemy) > 0 then return false end
  local state = enemy:state()
  if not state or state ~= enemy.props.start then return true end
  -- One that does everything in its first state shows it by coming for the player.
  local closing = enemy:own_velocity():dot((player:position() - enemy:position()):normalized())
  return closing > 0.2 and closing > 0.95 * enemy:own_velocity():length()
end

---@param player aggro.Actor
---@return aggro.Actor[] # the enemies that may have a sign, nearest first
function alerts.candidates(player)
  local found = {}
  for _, actor in ipairs(aggro.world.near(player, RANGE, { team = "enemy", alive = true })) do
    if actor.props.alert_sign ~= false then table.insert(found, actor) end
    if #found == MOST then break end
  end
  return found
end

return alerts
