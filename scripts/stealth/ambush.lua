-- The reward for striking a guard who does not see it coming.
--
-- Props: `ambush_factor` (4), on the damage.
local alert = require "stealth.alert"
local settings = require "ai.settings"
local target = require "ai.target"

local ambush = {}

local setting = settings.reader({ ambush_factor = 4 })

---It is not in a fight, and is either calm or cannot see the attacker.
---@param self aggro.Actor
---@param attacker aggro.Actor
---@return boolean
function ambush.unaware(self, attacker)
  local level = alert.level(self)
  if level == "alarmed" or not level and target.get(self) then return false end
  return level == "calm" or not self:can_see(attacker)
end

---A `hurting` handler. `hurt` and `died` then have `ambush = true`, and it emits `ambush`, with
---`attacker`.
---@param self aggro.Actor
---@param event aggro.Event
function ambush.hurting(self, event)
  local attacker = event.source
  if not (target.hostile(self, attacker) and ambush.unaware(self, attacker)) then return end
  event.amount = event.amount * setting(self, "ambush_factor")
  event.ambush = true
  self:emit("ambush", { attacker = attacker })
end

return ambush
