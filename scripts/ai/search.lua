-- Hunting about the place where the target was last seen. Compose it with `target.lookout`, which
-- does the finding.
--
-- Props: `search_time` (6), counted from getting there; `search_radius` (4); `search_pause` (1),
-- the seconds for which it looks about at each stop; `search_speed` (its `speed`).
local compose = require "ai.compose"
local cue = require "ai.cue"
local settings = require "ai.settings"
local stride = require "ai.stride"
local target = require "ai.target"
local travel = require "ai.travel"

local search = {}

local setting = settings.reader({ search_time = 6, search_radius = 4, search_pause = 1 })

local CLOSE_ENOUGH = 0.5

---@class ai.SearchOptions
---@field done? ai.Next
---@field search_time? ai.Number
---@field search_radius? ai.Number
---@field search_pause? ai.Number
---@field search_speed? ai.Number

---@param self aggro.Actor
---@param place vec3
---@param options? ai.SearchOptions
local function walk_to(self, place, options)
  self:face(nil)
  self:move_to(place, { speed = setting(self, "search_speed", options), within = CLOSE_ENOUGH })
  cue.loop(self, "walk")
end

---Goes to a place, and looks about it. Call it every tick; a new place starts a new search.
---@param self aggro.Actor
---@param center vec3
---@param options? ai.SearchOptions
---@return boolean # whether it has searched for long enough
function search.step(self, center, options)
  local hunt, now = self.state_data.search, aggro.world.time()
  if not (hunt and hunt.center == center) then
    self.state_data.search = { center = center }
    walk_to(self, center, options)
    return false
  end
  stride.update(self)
  local pause = setting(self, "search_pause", options)
  if hunt.stopped and now - hunt.stopped < pause then
    local sweep = 360 * (now - hunt.stopped) / pause
    self:face(self:position() + hunt.heading:rotated(sweep))
  elseif hunt.stopped then
    local radius = setting(self, "search_radius", options)
    hunt.stopped = nil
    walk_to(self, aggro.nav.random_point(center, radius, settings.size(self)) or center, options)
  elseif not travel.under_way(self) then
    hunt.stopped, hunt.heading, hunt.arrived = now, self:forward(), hunt.arrived or now
    self:stop()
    cue.loop(self, "idle")
  end
  return hunt.arrived ~= nil and now - hunt.arrived >= setting(self, "search_time", options)
end

---The `exit` of a state that calls `search.step`.
---@param self aggro.Actor
function search.stop(self)
  self.state_data.search = nil
  self:stop()
  self:face(nil)
end

---@param options ai.SearchOptions
---@return aggro.State
function search.state(options)
  settings.check(
    "search.state",
    options,
    "done! search_time search_radius search_pause search_speed"
  )
  return {
    update = function(self)
      if not target.get(self) then return compose.go(self, options.done, "the target is dead") end
      if search.step(self, target.last_known(self) or self:home(), options) then
        return compose.go(self, options.done, "found nobody")
      end
    end,
    exit = search.stop,
    on = { hurt = target.note },
  }
end

return search
