-- Running from the target, and turning on it when there is no way out.
--
-- Props: `flee_distance` (12), at which it feels safe; `flee_speed` (its `speed`); `flee_health`
-- (0), at or below which it is badly hurt; `stand_time` (4), the seconds for which one that is
-- cornered fights before it looks for a way out again.
local chase = require "ai.chase"
local compose = require "ai.compose"
local cooldown = require "ai.cooldown"
local cue = require "ai.cue"
local escape = require "ai.escape"
local grudge = require "ai.grudge"
local melee = require "ai.melee"
local settings = require "ai.settings"
local shoot = require "ai.shoot"
local target = require "ai.target"

local flee = {}

local setting = settings.reader({ flee_distance = 12, flee_health = 0, stand_time = 4 })

local SHOOTING = shoot.state()

---@param self aggro.Actor
---@return boolean
function flee.badly_hurt(self)
  return (self:health() or math.huge) <= setting(self, "flee_health")
end

---Whether it has lately found no way out, and should fight.
---@param self aggro.Actor
---@return boolean
function flee.cornered(self)
  return not cooldown.ready(self, "cornered")
end

flee.refuge = escape.straight

---With whatever its props arm it with. One that has no weapon only faces the threat.
---@param self aggro.Actor
---@param dt number
local function fight(self, dt)
  local props = self.props
  if props.bullet_damage or props.muzzles or props.fire_interval then
    if not self.state_data.vantage then cue.loop(self, "aim", "idle") end
    SHOOTING.update(self, dt)
  elseif not (props.damage or props.attacks or props.reach) then
    self:face((target.last_known(self)))
    cue.loop(self, "idle")
  elseif self.state_data.blow or chase.step(self) == "reached" then
    melee.step(self)
  else
    cue.travel(self, "run")
  end
end

---@param self aggro.Actor
local function halt(self)
  self.state_data.escape, self.state_data.vantage = nil, nil
  self:stop()
  self:face(nil)
end

---@param self aggro.Actor
---@param threat? vec3
---@param options table
---@return "running"|"hidden"|"cornered"|"safe"
local function run(self, threat, options)
  local distance, held = setting(self, "flee_distance", options), grudge.held(self)
  -- A distance from which it has been hurt is not a safe one.
  local safe = held and held.gap >= distance and held.gap + distance / 2 or distance
  if not (threat and target.get(self)) or self:distance_to(threat) >= safe then return "safe" end
  return escape.step(self, threat, safe, distance, setting(self, "flee_speed", options))
end

---@class ai.FleeOptions
---@field safe? ai.Next When it is far enough off or hidden, or the target is dead.
---@field cornered? ai.Next When there is no way out. Without it, it fights where it is.
---@field flee_distance? ai.Number
---@field flee_speed? ai.Number

---Runs from where it last knew the target to be. With no `safe`, it then stands and watches.
---@param options? ai.FleeOptions
---@return aggro.State
function flee.state(options)
  options = settings.check("flee.state", options, "safe cornered flee_distance flee_speed")
  return {
    update = function(self, dt)
      local threat, fighting = target.last_known(self), flee.cornered(self) and target.get(self)
      if self.state_data.blow or fighting and not options.cornered then return fight(self, dt) end
      local progress = run(self, threat, options)
      if progress == "running" then
        self:face(nil)
        return cue.travel(self, "run")
      end
      if progress == "cornered" then
        halt(self)
        cooldown.start(self, "cornered", setting(self, "stand_time"))
        SHOOTING.enter(self) -- it takes aim, as it turns round
        return compose.go(self, options.cornered, "is cornered")
      end
      if progress == "safe" then halt(self) end
      self:face(threat)
      cue.loop(self, "idle")
      return compose.go(self, options.safe, "got away")
    end,
    exit = function(self)
      melee.stop(self)
      halt(self)
    end,
    on = { hurt = target.note },
  }
end

return flee
