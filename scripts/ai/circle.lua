-- Walking round the target, facing it. It turns back at a wall.
--
-- Props: `circle_radius` (4), `circle_speed` (its `speed`), `circle_time` (2).
local compose = require "ai.compose"
local cue = require "ai.cue"
local settings = require "ai.settings"
local target = require "ai.target"

local circle = {}

local setting = settings.reader({ circle_radius = 4, circle_time = 2 })

local STRIDE = 1 -- metres round the circle to the point that it makes for

---@class ai.CircleOptions
---@field done? ai.Next After `circle_time`.
---@field circle_radius? ai.Number
---@field circle_speed? ai.Number
---@field circle_time? ai.Number

---@param self aggro.Actor
---@param center vec3
---@param radius number
---@param way integer 1 or -1
---@return vec3
local function ahead(self, center, radius, way)
  local bearing = (self:position() - center):yaw() + way * math.deg(STRIDE / radius)
  return center + vec3(0, 0, radius):rotated(bearing)
end

---@param options? ai.CircleOptions
---@return aggro.State
function circle.state(options)
  options = settings.check("circle.state", options, "done circle_radius circle_speed circle_time")
  return {
    update = function(self)
      local center, now = target.last_known(self) or self:home(), aggro.world.time()
      local lap = self.state_data.lap or { since = now, way = math.random(2) * 2 - 3 }
      self.state_data.lap = lap
      local radius, size = setting(self, "circle_radius", options), settings.size(self)
      local function blocked(way)
        return aggro.nav.raycast(self, ahead(self, center, radius, way), size)
      end
      if blocked(lap.way) and not blocked(-lap.way) then lap.way = -lap.way end
      self:move_to(ahead(self, center, radius, lap.way), setting(self, "circle_speed", options))
      self:face(center)
      cue.travel(self, "walk")
      if now - lap.since < setting(self, "circle_time", options) then return end
      return compose.go(self, options.done, "circled")
    end,
    exit = function(self)
      self.state_data.lap = nil
      self:stop()
      self:face(nil)
    end,
    on = {},
  }
end

return circle
