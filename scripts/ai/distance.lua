-- Staying neither too near the target nor too far from it.
--
-- Props: `keep_near` (6) and `keep_far` (10), the edges of the band; `keep_speed` (its `speed`).
local cooldown = require "ai.cooldown"
local cue = require "ai.cue"
local escape = require "ai.escape"
local hysteresis = require "ai.hysteresis"
local settings = require "ai.settings"
local target = require "ai.target"

local distance = {}

local setting = settings.reader({ keep_near = 6, keep_far = 10 })

local RETHINK = 0.3 -- seconds

---@alias ai.DistanceOptions { keep_near?: ai.Number, keep_far?: ai.Number, keep_speed?: ai.Number }

---Once outside the band it moves to the middle of it, so that it does not jitter at an edge.
---@param self aggro.Actor
---@param other vec3
---@param options? ai.DistanceOptions
function distance.step(self, other, options)
  local near, far = setting(self, "keep_near", options), setting(self, "keep_far", options)
  local gap, middle, memory = self:distance_to(other), (near + far) / 2, self.state_data
  local speed = setting(self, "keep_speed", options)
  memory.too_near = hysteresis.below(memory.too_near, gap, near, middle)
  memory.too_far = not hysteresis.below(not memory.too_far, gap, middle, far)
  if not memory.too_near then memory.escape = nil end
  if memory.too_far then
    self:move_to(other, speed)
  elseif not memory.too_near then
    if not memory.vantage then self:stop() end
  elseif escape.step(self, other, middle, far, speed) == "cornered" then
    -- With no way out, it still makes the most of the room that there is.
    if not memory.vantage and cooldown.take(self, "distance", RETHINK) then
      self:move_to(escape.straight(self, other, far - gap), speed)
    end
  end
  cue.travel(self, "walk")
end

---A part that keeps its distance from the target, and faces it.
---@param options? ai.DistanceOptions
---@return aggro.State
function distance.keep(options)
  settings.check("distance.keep", options, "keep_near keep_far keep_speed")
  return {
    update = function(self)
      local place = target.last_known(self)
      if not place then return end
      distance.step(self, place, options)
      self:face(place)
    end,
    exit = function(self)
      self.state_data.too_near, self.state_data.too_far = nil, nil
      self.state_data.escape = nil
      self:stop()
      self:face(nil)
    end,
    on = {},
  }
end

return distance
