-- Noticing by degrees. Suspicion, from 0 to 1, builds while a foe is in sight and fades otherwise.
--
-- Props: `notice_time` (2), the seconds that it takes to fill at the edge of sight, and
-- `notice_time_near` (0.5) at no distance; `forget_time` (4), to empty; `noise_suspicion` (0.3),
-- what a noise adds. Only sight, or being hit, makes it certain.
local compose = require "ai.compose"
local settings = require "ai.settings"
local target = require "ai.target"

local suspicion = {}

local setting = settings.reader({
  notice_time = 2,
  notice_time_near = 0.5,
  forget_time = 4,
  noise_suspicion = 0.3,
})

---It is stored with its time, so it fades in every state without being updated.
---@param self aggro.Actor
---@return number
function suspicion.level(self)
  local last = self.data.suspicion
  if not last then return 0 end
  return math.max(0, last.level - (aggro.world.time() - last.time) / setting(self, "forget_time"))
end

---@param self aggro.Actor
---@param amount number
---@return number level
function suspicion.add(self, amount)
  local level = math.max(0, math.min(1, suspicion.level(self) + amount))
  self.data.suspicion = { level = level, time = aggro.world.time() }
  return level
end

---What has faded since the last tick. Add it back on each tick that suspicion builds.
---@param self aggro.Actor
---@param dt number
---@return number
function suspicion.faded(self, dt)
  if suspicion.level(self) > 0 then return dt / setting(self, "forget_time") end
  local last = self.data.suspicion
  return last and aggro.world.time() - last.time < 1.5 * dt and last.level or 0
end

---@param self aggro.Actor
---@param foe aggro.Actor
---@param dt number
---@return number
local function gain(self, foe, dt)
  local near, far = setting(self, "notice_time_near"), setting(self, "notice_time")
  local share = math.min(1, self:distance_to(foe) / setting(self, "sight_range"))
  return dt / (near + (far - near) * share) + suspicion.faded(self, dt)
end

---A part to use in place of `target.lookout`.
---@param options { found: ai.Next }
---@return aggro.State
function suspicion.lookout(options)
  settings.check("suspicion.lookout", options, "found!")
  ---@param self aggro.Actor
  ---@param foe aggro.Actor
  ---@param amount number
  ---@param reason string
  local function suspect(self, foe, amount, reason)
    if suspicion.add(self, amount) < 1 then return end
    target.set(self, foe)
    return compose.go(self, options.found, reason)
  end
  return {
    enter = target.lookout(options).enter,
    update = function(self, dt)
      local foe = target.nearest(self)
      if foe then return suspect(self, foe, gain(self, foe, dt), "is sure of a foe") end
    end,
    on = {
      heard = function(self, event)
        if target.hostile(self, event.source) then
          suspicion.add(self, setting(self, "noise_suspicion"))
        end
      end,
      hurt = function(self, event)
        if target.provoke(self, event.source) then
          return suspect(self, event.source, 1, "was hit")
        end
      end,
    },
  }
end

return suspicion
