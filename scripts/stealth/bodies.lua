-- Finding the dead of its own team. A body is found once, and one in the dark only from close by.
--
-- Props: `inspect_time` (1.5), the seconds for which it stands over one.
local compose = require "ai.compose"
local cue = require "ai.cue"
local errand = require "stealth.errand"
local settings = require "ai.settings"
local squad = require "stealth.squad"

local bodies = {}

local setting = settings.reader({ inspect_time = 1.5 })

local LYING = vec3(0, 0.3, 0)
local LIMP_AFTER = 0.25

---@param self aggro.Actor
---@return aggro.Actor? # the nearest in sight that nobody has found or is going to
function bodies.in_sight(self)
  local dead = { team = self:team(), alive = false }
  for _, body in ipairs(aggro.world.near(self, self.props.sight_range, dead)) do
    local fresh = not (body.data.found or errand.taken(body))
    if fresh and self:can_see(body:position() + LYING) then return body end
  end
end

---A part for a peaceful state: the sight of a body sends it to `seen`.
---@param options { seen: ai.Next }
---@return aggro.State
function bodies.notice(options)
  settings.check("bodies.notice", options, "seen!")
  return {
    update = function(self)
      local body = squad.turn_to_look(self) and bodies.in_sight(self)
      if not body then return end
      errand.take(self, body)
      return compose.go(self, options.seen, "saw a body")
    end,
  }
end

---Runs to that body, stands over it, emits `body_found` with `body`, and goes to `done`. The body's
---place is then `self.data.noise`.
---@param options { done: ai.Next }
---@return aggro.State
function bodies.inspect(options)
  settings.check("bodies.inspect", options, "done!")
  return {
    update = function(self)
      local body = errand.thing(self)
      if not body then return compose.go(self, options.done, "the body has gone") end
      self.data.noise = body:position()
      local seconds = errand.step(self, body, self.props.chase_speed)
      if (seconds or -1) < setting(self, "inspect_time") then return end
      body.data.found = true
      self:emit("body_found", { body = body })
      return compose.go(self, options.done, "found a body")
    end,
    exit = errand.stop,
    on = {},
  }
end

---A `dead` state that leaves a body to be found: a ragdoll, or without a model a box on the floor.
---@return aggro.State
function bodies.corpse()
  return {
    enter = function(self)
      local props = self.props
      self:stop()
      self:face(nil)
      self:set("solid", false)
      cue.once(self, "death")
      if not props.model then self:set("box", vec3(2 * props.radius, LYING.y, props.height)) end
    end,
    update = function(self)
      if self.state_data.limp or self:state_time() < LIMP_AFTER then return end
      self.state_data.limp = true
      if self.props.model then self:ragdoll(true) end
    end,
  }
end

return bodies
