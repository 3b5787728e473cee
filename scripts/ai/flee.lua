-- Running from the target.
--
-- Props: `flee_distance` (12), at which it feels safe; `flee_speed` (its `speed`); `flee_health`
-- (0), at or below which it is badly hurt.
local compose = require "ai.compose"
local cooldown = require "ai.cooldown"
local cue = require "ai.cue"
local settings = require "ai.settings"
local target = require "ai.target"

local flee = {}

local setting = settings.reader({ flee_distance = 12, flee_health = 0 })

local RETHINK = 0.5 -- seconds
local HEADINGS = { 0, 30, -30, 60, -60, 90, -90, 120, -120 } -- from straight away

---@param self aggro.Actor
---@return boolean
function flee.badly_hurt(self)
  return (self:health() or math.huge) <= setting(self, "flee_health")
end

---The end of the straight run that takes it furthest from the threat.
---@param self aggro.Actor
---@param threat vec3
---@param distance number
---@return vec3
function flee.refuge(self, threat, distance)
  local here, size = self:position(), settings.size(self)
  local away = (here - threat):flat():normalized()
  if away:length() == 0 then away = -self:forward() end
  local best, furthest = here, (here - threat):length()
  for _, heading in ipairs(HEADINGS) do
    local goal = here + away:rotated(heading) * distance
    local wall = aggro.nav.raycast(here, goal, size)
    goal = wall and wall.position or goal
    local gap = (goal - threat):length()
    if gap > furthest then
      best, furthest = goal, gap
    end
  end
  return best
end

---Runs from where it last knew the target to be, and goes to `safe` when that is far enough off or
---the target is dead. With no `safe`, it stands there and watches.
---@param options? { safe?: ai.Next, flee_distance?: ai.Number, flee_speed?: ai.Number }
---@return aggro.State
function flee.state(options)
  options = settings.check("flee.state", options, "safe flee_distance flee_speed")
  return {
    enter = function(self)
      cooldown.start(self, "flee", 0)
    end,
    update = function(self)
      local threat, distance = target.last_known(self), setting(self, "flee_distance", options)
      if not (threat and target.get(self)) or self:distance_to(threat) >= distance then
        self:stop()
        self:face(threat)
        cue.loop(self, "idle")
        return compose.go(self, options.safe, "got away")
      end
      if cooldown.take(self, "flee", RETHINK) then
        self:move_to(flee.refuge(self, threat, distance), setting(self, "flee_speed", options))
      end
      self:face(self:move_status() ~= "moving" and threat or nil)
      cue.travel(self, "run")
    end,
    exit = function(self)
      self:stop()
      self:face(nil)
    end,
    on = {},
  }
end

return flee
