-- Raising the alarm, by a shout or at a switch, and answering it.
--
-- Props: `shout_radius` (25), of the noise, which doors and walls muffle; `shout_time` (1), before
-- it shouts, in which it can be silenced; `target` and `event`, told at its first shout;
-- `alarm_range` (25), how far it will run to an actor with the tag "alarm"; `alarm_radius` (50), from
-- there to the guards who answer.
local compose = require "ai.compose"
local cue = require "ai.cue"
local errand = require "stealth.errand"
local settings = require "ai.settings"
local target = require "ai.target"
local wiring = require "pieces.wiring"

local alarm = {}

local setting =
  settings.reader({ shout_radius = 25, shout_time = 1, alarm_range = 25, alarm_radius = 50 })

local SWITCHES = { tag = "alarm", alive = true }
local RINGS_FOR = 30 -- seconds, in which nobody runs to that switch again
local PULL_TIME = 0.6
local CORNERED = 3 -- with its foe this near, it fights

---What the alarm is about: a foe and where it was last known to be, or only a place.
---@param self aggro.Actor
---@return { foe?: aggro.Actor, position: vec3 }
local function news(self)
  local foe = target.get(self)
  local position = foe and target.last_known(self) or self.data.noise or self:position()
  return { foe = foe, position = position }
end

---Makes a noise of kind "shout", and emits `alarm` for `aggro.on`.
---@param self aggro.Actor
function alarm.shout(self)
  if not self.data.shouted then wiring.fire(self, self) end
  self.data.shouted = news(self)
  aggro.world.noise(self, setting(self, "shout_radius"), self, { kind = "shout" })
  self:emit("alarm", self.data.shouted)
end

---@param self aggro.Actor
---@return aggro.Actor? # the nearest on foot that is not on, nor being run to
function alarm.switch(self)
  local best, least = nil, setting(self, "alarm_range")
  for _, switch in ipairs(aggro.world.near(self, least, SWITCHES)) do
    local ringing = switch:state() == "on"
      or aggro.world.time() < (switch.data.rung or -math.huge) + RINGS_FOR
    if ringing or errand.taken(switch) then return nil end
    local foot = aggro.nav.nearest(switch, self)
    local walk = foot and aggro.nav.distance(self, foot, self)
    if walk and walk <= least then
      best, least = switch, walk
    end
  end
  return best
end

---@param self aggro.Actor
---@param switch aggro.Actor
local function pull(self, switch)
  cue.once(self, "use")
  switch.data.rung = aggro.world.time()
  if switch:state() ~= "on" then self:send(switch, "use", { activator = self }) end
  self:emit("alarm", news(self), setting(self, "alarm_radius"))
end

---@param self aggro.Actor
---@return boolean # whether it is going to a switch
local function shout_and_choose(self)
  alarm.shout(self)
  self.state_data.shouted = true
  local foe = target.get(self)
  local switch = not (foe and self:distance_to(foe) < CORNERED) and alarm.switch(self)
  if switch then errand.take(self, switch) end
  return switch and true or false
end

---Stands for `shout_time`, shouts, runs to a switch if there is one, and goes to `done`. The alarm
---is about its target, or else about `self.data.noise`.
---@param options { done: ai.Next }
---@return aggro.State
function alarm.raise(options)
  settings.check("alarm.raise", options, "done!")
  return {
    enter = function(self)
      self:stop()
      self:face(news(self).position)
      cue.loop(self, "idle")
      cue.once(self, "alert")
    end,
    update = function(self)
      if self:state_time() < setting(self, "shout_time") then return end
      if not (self.state_data.shouted or shout_and_choose(self)) then
        return compose.go(self, options.done, "has shouted")
      end
      local switch = errand.thing(self)
      if not (switch and switch:alive()) then
        return compose.go(self, options.done, "the switch has gone")
      end
      local seconds = errand.step(self, switch, self.props.chase_speed or self.props.speed)
      if (seconds or -1) < PULL_TIME then return end
      if not errand.in_reach(self, switch) then
        return compose.go(self, options.done, "cannot reach the switch")
      end
      pull(self, switch)
      return compose.go(self, options.done, "has rung the alarm")
    end,
    exit = errand.stop,
    on = { hurt = target.note },
  }
end

---A part for a peaceful state. At a teammate's shout, or at the event `alarm`, it takes the foe as its
---target and goes to `called`. If there is no foe, it goes to `search`, with the place in
---`self.data.noise`. A level's trigger may send it `alarm` too, about whoever set that off.
---@param options { called: ai.Next, search?: ai.Next }
---@return aggro.State
function alarm.answer(options)
  settings.check("alarm.answer", options, "called! search")
  ---@param self aggro.Actor
  ---@param foe? aggro.Actor
  ---@param position? vec3
  local function answer(self, foe, position)
    if foe and target.hostile(self, foe) then
      target.set(self, foe, position)
      return compose.go(self, options.called, "the alarm was raised")
    end
    self.data.noise = position or self:position()
    return compose.go(self, options.search, "the alarm was raised")
  end
  return {
    on = {
      heard = function(self, event)
        local caller = event.kind == "shout" and event.source
        local about = caller and caller:exists() and caller.data.shouted
        if caller and about and caller:team() == self:team() then
          return answer(self, about.foe, about.position)
        end
      end,
      alarm = function(self, event)
        local caller, who = event.sender, event.activator
        if who and who:exists() then
          local about = who.data.shouted or { foe = who, position = who:position() }
          return answer(self, about.foe, about.position)
        end
        if event.position and caller and caller:exists() and caller:team() ~= self:team() then
          return
        end
        return answer(self, event.foe, event.position)
      end,
    },
  }
end

return alarm
