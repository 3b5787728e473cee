-- How much it takes to interrupt an actor. Each hit wears its poise down and makes it flinch. When
-- none is left it staggers, and then cannot be staggered for a while, so it always gets its turn.
--
-- Props: `poise` (30); `poise_regain` (10), a second, once it has not been hit for `poise_delay` (2);
-- `stagger_time` (1); `stagger_lockout` (3), counted from the stagger's end; `flinch_interval` (0.4);
-- and `flinch_layer`, as in parts.body. Roles: "hit" and "stagger".
local body = require "parts.body"
local compose = require "ai.compose"
local cooldown = require "ai.cooldown"
local cue = require "ai.cue"
local roles = require "ai.roles"
local settings = require "ai.settings"
local target = require "ai.target"

local poise = {}

local setting = settings.reader({
  poise = 30,
  poise_regain = 10,
  poise_delay = 2,
  stagger_time = 1,
  stagger_lockout = 3,
  flinch_interval = 0.4,
})

---@param self aggro.Actor
---@return number
function poise.left(self)
  local worn, full = self.data.poise_worn, setting(self, "poise")
  if not worn then return full end
  local rested = math.max(aggro.world.time() - worn.time - setting(self, "poise_delay"), 0)
  return math.min(full, full - worn.amount + rested * setting(self, "poise_regain"))
end

---@param self aggro.Actor
---@param amount number
---@return boolean # whether this broke it. It is then whole again, and locked out.
function poise.wear(self, amount)
  local locked = cooldown.left(self, "stagger")
  if locked > 0 then
    aggro.debug.note(self, "Cannot be staggered for %.1f s more", locked)
    return false
  end
  if amount <= 0 then return false end
  local left = poise.left(self) - amount
  if left > 0 then
    self.data.poise_worn = { amount = setting(self, "poise") - left, time = aggro.world.time() }
    aggro.debug.note(self, "Keeps its feet, with %.0f poise left", left)
    return false
  end
  self.data.poise_worn = nil
  cooldown.start(self, "stagger", setting(self, "stagger_time") + setting(self, "stagger_lockout"))
  return true
end

---Makes a handler for `hurt` and for `parried`. An event wears away its `poise`, or else its `amount`.
---@param options { broken: ai.Next }
---@return aggro.Handler
function poise.handler(options)
  settings.check("poise.handler", options, "broken!")
  return function(self, event)
    if not self:alive() then return end
    if poise.wear(self, event.poise or event.amount or 0) then
      target.note(self, event)
      return compose.go(self, options.broken, "lost its poise")
    end
    if event.amount and cooldown.take(self, "flinch", setting(self, "flinch_interval")) then
      body.flinch(self, event)
    end
  end
end

---Reels for `stagger_time`, doing nothing, and goes to `done`.
---@param options { done: ai.Next }
---@return aggro.State
function poise.stagger(options)
  settings.check("poise.stagger", options, "done!")
  return {
    enter = function(self)
      self:stop()
      self:face(nil)
      cue.loop(self, "idle") -- whatever clips it has, its attack must not play on
      cue.once(self, "stagger", { clip = roles.clip(self, "stagger") or roles.clip(self, "hit") })
      self:emit("staggered")
    end,
    update = function(self)
      if self:state_time() < setting(self, "stagger_time") then return end
      return compose.go(self, options.done, "found its feet")
    end,
    on = { hurt = target.note },
  }
end

return poise
