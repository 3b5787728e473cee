-- Giving up a chase that has gone too far, and walking home.
--
-- Props: the leash is `leash_factor` (1.5) times `patrol_radius` (5) long, and is measured to the
-- foe from `leash_from`: "self" or "home". `home_speed` (its `speed`). It does not hold back one
-- who is hurt from beyond it.
local compose = require "ai.compose"
local cue = require "ai.cue"
local grudge = require "ai.grudge"
local settings = require "ai.settings"
local stride = require "ai.stride"
local target = require "ai.target"
local travel = require "ai.travel"

local leash = {}

local setting = settings.reader({ leash_factor = 1.5, patrol_radius = 5, leash_from = "self" })

local CLOSE_ENOUGH = 0.5

---@param self aggro.Actor
---@param foe aggro.Actor
---@return boolean
local function within(self, foe)
  local from = setting(self, "leash_from")
  if from ~= "self" and from ~= "home" then
    error(('leash_from must be "self" or "home", not "%s"'):format(from))
  end
  return foe:distance_to(from == "home" and self:home() or self)
    <= setting(self, "leash_factor") * setting(self, "patrol_radius")
end

---Whether the foe is within the leash, or has lately hurt it. It suits the `accept` option of
---`target.lookout`.
---@param self aggro.Actor
---@param foe aggro.Actor
---@return boolean
function leash.allows(self, foe)
  return within(self, foe) or foe == self.data.target and grudge.held(self) ~= nil
end

---A part for a fighting state: it goes to `broken` when the target is beyond the leash.
---@param options { broken: ai.Next }
---@return aggro.State
function leash.watch(options)
  settings.check("leash.watch", options, "broken!")
  return {
    update = function(self)
      local foe = target.get(self)
      if not foe then return end
      if within(self, foe) then
        -- From here on it is an ordinary chase, which the foe can outrun.
        if grudge.held(self) and target.in_sight(self) then grudge.drop(self) end
      elseif not grudge.held(self) then
        return compose.go(self, options.broken, "the target is beyond its leash")
      end
    end,
    on = { hurt = target.note },
  }
end

---Forgets its target, walks home or as near as it can, and goes to `done`. If it is hurt on the
---way it goes there at once, for that state's lookout to answer.
---@param options { done: ai.Next, home_speed?: ai.Number }
---@return aggro.State
function leash.go_home(options)
  settings.check("leash.go_home", options, "done! home_speed")
  return {
    enter = function(self)
      target.clear(self)
      self:face(nil)
      self:move_to(
        self:home(),
        { speed = setting(self, "home_speed", options), within = CLOSE_ENOUGH }
      )
      cue.loop(self, "walk")
    end,
    update = function(self)
      local provoked = grudge.held(self)
      if travel.under_way(self) and not provoked then return stride.update(self) end
      self:stop()
      if provoked then grudge.defer(self) end
      return compose.go(self, options.done, provoked and "was hit" or "got home")
    end,
    on = { hurt = target.note },
  }
end

return leash
