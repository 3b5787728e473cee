-- A table of who has hurt it, so that it turns on the worst of them.
--
-- Props: `threat_half_life` (10), in seconds; `threat_margin` (1.2), how many times its target's
-- threat another must have to take that place.
local settings = require "ai.settings"
local target = require "ai.target"

local threat = {}

local setting = settings.reader({ threat_half_life = 10, threat_margin = 1.2 })

---@param self aggro.Actor
---@param other? aggro.Actor
---@return number
function threat.of(self, other)
  local entry = self.data.threats and self.data.threats[other]
  if not entry then return 0 end
  return entry.amount
    * 0.5 ^ ((aggro.world.time() - entry.time) / setting(self, "threat_half_life"))
end

---@param self aggro.Actor
---@param other aggro.Actor
---@param amount number
function threat.add(self, other, amount)
  self.data.threats = self.data.threats or {}
  self.data.threats[other] = { amount = threat.of(self, other) + amount, time = aggro.world.time() }
end

---@param self aggro.Actor
---@return aggro.Actor? # the living actor with the most
function threat.top(self)
  local worst, most = nil, 0
  for other in pairs(self.data.threats or {}) do
    if not other:alive() then
      self.data.threats[other] = nil
    elseif threat.of(self, other) > most then
      worst, most = other, threat.of(self, other)
    end
  end
  return worst
end

---A `hurt` handler that counts the damage, unless its own team dealt it.
---@param self aggro.Actor
---@param event aggro.Event
function threat.note(self, event)
  local source = event.source
  if source and source:alive() and source:team() ~= self:team() then
    threat.add(self, source, event.amount)
  end
end

---An `update` that keeps the worst threat as its target.
---@param self aggro.Actor
function threat.retarget(self)
  local worst, current = threat.top(self), target.get(self)
  if not worst or worst == current then return end
  if threat.of(self, worst) > threat.of(self, current) * setting(self, "threat_margin") then
    target.set(self, worst)
  end
end

return threat
