-- Choosing where to stand, by scoring the points that it can walk to.
--
-- Props: `place_radius` (10), how far it looks; `place_spacing` (1); `place_speed` (its `speed`);
-- `firing_range` (12), the distance from which it likes to shoot; `flank_radius` (4).
local compose = require "ai.compose"
local cue = require "ai.cue"
local settings = require "ai.settings"
local stride = require "ai.stride"
local target = require "ai.target"

local places = {}

local setting = settings.reader({
  place_radius = 10,
  place_spacing = 1,
  firing_range = 12,
  flank_radius = 4,
})

local CLOSE_ENOUGH = 0.2
local ALLY_GAP = 4 -- a flank nearer than this to an ally's scores less

---@class ai.PlaceQuery
---@field score fun(point: vec3): number? Higher is better, and nil rules the point out.
---@field accept? fun(point: vec3): any A costly test, made from the best point down until one passes.
---@field center? aggro.Place The actor itself.
---@field place_radius? ai.Number
---@field place_spacing? ai.Number

---@param self aggro.Actor
---@param query ai.PlaceQuery
---@return vec3?
function places.best(self, query)
  settings.check("places.best", query, "score! accept center place_radius place_spacing")
  local radius, spacing =
    setting(self, "place_radius", query), setting(self, "place_spacing", query)
  local scored = {}
  for _, point in
    ipairs(aggro.nav.points(query.center or self, radius, spacing, settings.size(self)))
  do
    local score = query.score(point)
    if score then table.insert(scored, { point = point, score = score }) end
  end
  table.sort(scored, function(a, b)
    return a.score > b.score
  end)
  local chosen
  for _, entry in ipairs(scored) do
    chosen = (not query.accept or query.accept(entry.point)) and entry.point or nil
    if chosen then break end
    entry.refused = true
  end
  aggro.debug.score(self, scored, chosen)
  if not chosen then aggro.debug.note(self, "None of %d places will do", #scored) end
  return chosen
end

---@param self aggro.Actor
---@param point vec3
---@param foe aggro.Actor
---@return integer # of three lines, from the foe's eye to its head and beside each shoulder
local function open_lines(self, point, foe)
  local eye, open = point + self:eye() - self:position(), 0
  local side = (eye - foe:eye()):flat():normalized():rotated(90)
    * (self.props.radius + CLOSE_ENOUGH)
  local options = { actors = "obstacles", ignore = { self, foe } }
  for way = -1, 1 do
    if not aggro.physics.raycast(foe:eye(), eye + side * way, options) then open = open + 1 end
  end
  return open
end

---The nearest place where the level or a prop hides all of it from the foe.
---@param self aggro.Actor
---@param foe aggro.Actor
---@return vec3?
function places.cover(self, foe)
  return places.best(self, {
    score = function(point)
      return -self:distance_to(point)
    end,
    accept = function(point)
      return open_lines(self, point, foe) == 0
    end,
  })
end

---A place nearby with a clear shot, and as near `firing_range` from the foe as is worth the walk.
---@param self aggro.Actor
---@param foe aggro.Actor
---@return vec3?
function places.firing(self, foe)
  local range = setting(self, "firing_range")
  return places.best(self, {
    score = function(point)
      return -2 * math.abs(foe:distance_to(point) - range) - self:distance_to(point)
    end,
    accept = function(point)
      return open_lines(self, point, foe) == 3
    end,
  })
end

---A place `flank_radius` from the foe, beside or behind it, and apart from those that allies are
---going to.
---@param self aggro.Actor
---@param foe aggro.Actor
---@return vec3?
function places.flank(self, foe)
  local radius, taken = setting(self, "flank_radius"), {}
  for _, ally in ipairs(aggro.world.actors({ team = self:team(), alive = true, except = self })) do
    taken[#taken + 1] = ally.state_data.place
  end
  return places.best(self, {
    center = foe,
    place_radius = radius + setting(self, "place_spacing"),
    score = function(point)
      if foe:angle_to(point) < 90 then return nil end
      local cost = 2 * math.abs(foe:distance_to(point) - radius) + self:distance_to(point) / 2
      for _, other in ipairs(taken) do
        cost = cost + 2 * math.max(0, ALLY_GAP - (point - other):length())
      end
      return -cost
    end,
    accept = function(point)
      return open_lines(self, point, foe) > 0
        and aggro.nav.distance(self, point, settings.size(self))
    end,
  })
end

---@class ai.PlaceOptions
---@field find fun(self: aggro.Actor, foe: aggro.Actor): vec3? Such as `places.cover`.
---@field done ai.Next
---@field failed? ai.Next With no target, no such place or no way there: `done`.
---@field place_speed? ai.Number

---Finds a place with respect to its target, and goes there.
---@param options ai.PlaceOptions
---@return aggro.State
function places.state(options)
  settings.check("places.state", options, "find! done! failed place_speed")
  local failed = options.failed or options.done
  return {
    update = function(self)
      stride.update(self)
      if not self.state_data.place then
        local foe = target.get(self)
        local place = foe and options.find(self, foe)
        if not place then return compose.go(self, failed, "found no place") end
        self.state_data.place = place
        self:move_to(
          place,
          { speed = setting(self, "place_speed", options), within = CLOSE_ENOUGH }
        )
        self:face(nil)
        cue.loop(self, "run", "walk")
      elseif self:move_status() == "arrived" then
        return compose.go(self, options.done, "is in place")
      elseif self:move_status() ~= "moving" then
        return compose.go(self, failed, "could not get there")
      end
    end,
    exit = function(self)
      self.state_data.place = nil
      self:stop()
    end,
    on = {},
  }
end

return places
