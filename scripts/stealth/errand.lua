-- Going up to a thing that one guard is enough for: a lamp, a body or an alarm switch.
local cue = require "ai.cue"
local stride = require "ai.stride"
local travel = require "ai.travel"

local errand = {}

local STAND_OFF, ARM = 1, 2.5 -- metres, between their feet and from its eye

---Its errand is `self.data.errand`, and the thing knows who is coming.
---@param self aggro.Actor
---@param thing aggro.Actor
function errand.take(self, thing)
  self.data.errand, thing.data.errand_of = thing, self
end

---@param thing aggro.Actor
---@return boolean # whether somebody is on the way to it
function errand.taken(thing)
  local guard = thing.data.errand_of
  return guard ~= nil and guard:alive() and guard.data.errand == thing
end

---@param self aggro.Actor
---@return aggro.Actor? # nil once it has been removed
function errand.thing(self)
  local thing = self.data.errand
  return thing and thing:exists() and thing or nil
end

---Call it every tick. Once there, it stands and faces the thing.
---@param self aggro.Actor
---@param thing aggro.Actor
---@param speed? number if given, it runs
---@return number? seconds for which it has been as near as it can get
function errand.step(self, thing, speed)
  local data, now = self.state_data, aggro.world.time()
  if data.there then return now - data.there end
  if not data.set_off then
    data.set_off = true
    self:face(nil)
    self:move_to(thing:position(), { speed = speed, within = STAND_OFF })
    cue.loop(self, speed and "run" or "walk", "walk")
  elseif travel.under_way(self) then
    stride.update(self)
  else
    data.there = now
    self:stop()
    self:face(thing:position())
    cue.loop(self, "idle")
  end
end

---@param self aggro.Actor
---@param thing aggro.Actor
---@return boolean # whether it is near enough to work the thing, with no wall between
function errand.in_reach(self, thing)
  return thing:distance_to(self:eye()) <= ARM and (self:can_strike(thing))
end

---The `exit` of a state that calls `errand.step`.
---@param self aggro.Actor
function errand.stop(self)
  self.data.errand = nil
  self:stop()
  self:face(nil)
end

return errand
