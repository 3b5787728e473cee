-- How alert a guard is: its level, and the meter that fills while it sees a foe. The meter is
-- `ai.suspicion`'s, and drains in `forget_time`.
--
-- Props: `notice_time` (3) and `notice_time_near` (0.6), the seconds that it takes to fill for a lit,
-- walking foe at the edge of sight and at no distance; `fastest_notice` (1), the least that it ever
-- takes; `dark_factor` (0.3), `sneak_factor` (0.5) and `wary_factor` (1.5), on the rate;
-- `wary_time` (60), after a search or a fight. A foe's own `visibility` (1) is one more factor.
local compose = require "ai.compose"
local settings = require "ai.settings"
local suspicion = require "ai.suspicion"
local target = require "ai.target"

local alert = {}

---@alias stealth.Level "calm"|"suspicious"|"searching"|"alarmed"

local setting = settings.reader({
  notice_time = 3,
  notice_time_near = 0.6,
  fastest_notice = 1,
  dark_factor = 0.3,
  sneak_factor = 0.5,
  wary_factor = 1.5,
  wary_time = 60,
  visibility = 1,
})

local LEVELS = { calm = true, suspicious = true, searching = true, alarmed = true }
local SUSPICIOUS = 0.3 -- on the meter
local MOST_UNSEEN = 0.4 -- so that a foe who is then seen still has time to get away
local SNEAKING_SPEED = 2
local FULL_LIGHT = 0.4 -- daylight's shade is as bright as this
local PLAIN_WITHIN = 1.5 -- metres at which neither darkness nor sneaking helps
local NEW_PLACE = 1

---@param self aggro.Actor
---@return stealth.Level? # nil for one that does not use this module
function alert.level(self)
  local record = self.data.stealth_alert
  return record and record.level
end

---@param self aggro.Actor
---@return number # from 0 to 1
function alert.meter(self)
  return alert.level(self) == "alarmed" and 1 or suspicion.level(self)
end

---@param level any
local function check_level(level)
  if LEVELS[level] then return end
  local message = 'an alert level is "calm", "suspicious", "searching" or "alarmed", not %s'
  error(message:format(tostring(level)), 3)
end

---Emits `alert`, with `level` and `before`, if that is a change.
---@param self aggro.Actor
---@param level stealth.Level
function alert.set(self, level)
  check_level(level)
  local record = self.data.stealth_alert or { level = "calm" }
  local before, now = record.level, aggro.world.time()
  self.data.stealth_alert = record
  if level == before then return end
  record.level, record.since = level, now
  if before == "alarmed" or before == "searching" then record.stirred = now end
  if before == "alarmed" then suspicion.add(self, MOST_UNSEEN - suspicion.level(self)) end
  self:emit("alert", { level = level, before = before })
end

---A part that puts it at this level on entering the state.
---@param level stealth.Level
---@return aggro.State
function alert.at(level)
  check_level(level)
  return {
    enter = function(self)
      alert.set(self, level)
    end,
  }
end

---@param self aggro.Actor
---@return boolean # whether it is searching, or has lately searched or fought
function alert.wary(self)
  local record = self.data.stealth_alert
  if not record then return false end
  local ago = aggro.world.time() - (record.stirred or -math.huge)
  return record.level == "searching" or ago < setting(self, "wary_time")
end

---Raises the meter for something other than sight, which can never fill it.
---@param self aggro.Actor
---@param amount number
function alert.disturb(self, amount)
  local room = MOST_UNSEEN - suspicion.level(self)
  if room > 0 then suspicion.add(self, math.min(amount, room)) end
end

---How much of the meter a second's sight of the foe fills.
---@param self aggro.Actor
---@param foe aggro.Actor
---@return number
function alert.rate(self, foe)
  local near, far = setting(self, "notice_time_near"), setting(self, "notice_time")
  local distance = self:distance_to(foe)
  local factor = alert.wary(self) and setting(self, "wary_factor") or 1
  if distance > PLAIN_WITHIN then
    local dark, lit = setting(self, "dark_factor"), aggro.world.light_at(foe) / FULL_LIGHT
    factor = factor * (dark + (1 - dark) * math.min(lit, 1))
    if foe:own_velocity():length() <= SNEAKING_SPEED then
      factor = factor * setting(self, "sneak_factor")
    end
  end
  factor = factor * setting(foe, "visibility")
  if factor <= 0 then return 0 end
  local seconds = near + (far - near) * math.min(1, distance / self.props.sight_range)
  return math.min(factor / seconds, 1 / setting(self, "fastest_notice"))
end

---@param self aggro.Actor
---@return aggro.Actor? # whoever fills the meter fastest
---@return number rate
local function plainest(self)
  local best, fastest = nil, 0
  for _, foe in ipairs(self:visible()) do
    local rate = foe:alive() and alert.rate(self, foe) or 0
    if rate > fastest then
      best, fastest = foe, rate
    end
  end
  return best, fastest
end

---A part for any state short of a fight. With the meter full, or on being hit, it takes the foe as
---its target and goes to `found`. From 0.3 on it keeps where it saw something in `self.data.noise`,
---for `ai.investigate`, and goes to `suspicious`.
---@param options { found: ai.Next, suspicious?: ai.Next }
---@return aggro.State
function alert.watch(options)
  settings.check("alert.watch", options, "found! suspicious")
  ---@param self aggro.Actor
  ---@param reason string
  local function be_sure(self, reason)
    alert.set(self, "alarmed")
    return compose.go(self, options.found, reason)
  end
  return {
    enter = function(self)
      local level = alert.level(self)
      if not level or level == "alarmed" then alert.set(self, "calm") end
    end,
    update = function(self, dt)
      local foe, rate = plainest(self)
      if not foe then return end
      local meter = suspicion.add(self, rate * dt + suspicion.faded(self, dt))
      aggro.debug.note(self, "Sure of a foe in %.1f s", (1 - meter) / rate)
      if meter >= 1 then
        target.set(self, foe)
        return be_sure(self, "is sure of a foe")
      end
      if meter < SUSPICIOUS then return end
      local place = self.data.noise
      if not place or foe:distance_to(place) > NEW_PLACE then self.data.noise = foe:position() end
      if alert.level(self) == "calm" then alert.set(self, "suspicious") end
      return compose.go(self, options.suspicious, "saw something")
    end,
    on = {
      heard = function(self, event)
        if target.hostile(self, event.source) then
          alert.disturb(self, SUSPICIOUS * (0.5 + (event.loudness or 1)))
        end
      end,
      hurt = function(self, event)
        if target.provoke(self, event.source) then return be_sure(self, "was hit") end
      end,
    },
  }
end

return alert
