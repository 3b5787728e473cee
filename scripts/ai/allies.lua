-- Others of its own team: finding them, calling them, and answering.
--
-- Props: `alert_radius` (15), how far a call carries.
local compose = require "ai.compose"
local settings = require "ai.settings"
local target = require "ai.target"

local allies = {}

local setting = settings.reader({ alert_radius = 15 })

---@param self aggro.Actor
---@param radius number
---@return aggro.Actor[] # the living, nearest first
function allies.near(self, radius)
  return aggro.world.near(self, radius, { team = self:team(), alive = true, except = self })
end

---@param self aggro.Actor
---@param radius number
---@return aggro.Actor? # the one with the least share of its health, unless all are whole
---@return number share from 0 to 1
function allies.most_hurt(self, radius)
  local worst, least = nil, 1
  for _, ally in ipairs(allies.near(self, radius)) do
    local share = ally:health() and ally:health() / ally.props.health or 1
    if share < least then
      worst, least = ally, share
    end
  end
  return worst, least
end

---Emits `aggro`, with its target and where it believes that to be. It suits a state's `enter`.
---@param self aggro.Actor
function allies.call(self)
  local foe = target.get(self)
  if not foe then return end
  self:emit(
    "aggro",
    { target = foe, position = (target.last_known(self)) },
    setting(self, "alert_radius")
  )
end

---A part for a peaceful state: on an ally's `aggro` it takes the same target, and goes to `called`.
---@param options { called: ai.Next }
---@return aggro.State
function allies.answer(options)
  settings.check("allies.answer", options, "called!")
  return {
    on = {
      aggro = function(self, event)
        local caller, foe = event.sender, event.target
        if not (caller and caller:exists() and caller:team() == self:team()) then return end
        if not (foe and foe:alive()) then return end
        target.set(self, foe, event.position)
        return compose.go(self, options.called, "an ally called")
      end,
    },
  }
end

return allies
