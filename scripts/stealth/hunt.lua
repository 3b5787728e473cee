-- A search that a squad divides up. Each spot is visited by one guard, once, and places that are
-- hidden from the middle come first. Compose it with `alert.watch`, which does the finding.
--
-- Props: `hunt_radius` (10); `hunt_spacing` (4), between spots; `hunt_time` (25), after which it
-- gives up; and `search_pause` (1.5) and `search_speed`, as in `ai.search`.
local compose = require "ai.compose"
local search = require "ai.search"
local settings = require "ai.settings"
local squad = require "stealth.squad"
local target = require "ai.target"

local hunt = {}

---@class stealth.Hunt
---@field center vec3
---@field began number
---@field ends number
---@field successor? integer The hunt that its guards go on to.
---@field spots { point: vec3, hidden: boolean, by?: aggro.Actor, done?: boolean }[]

local setting =
  settings.reader({ hunt_radius = 10, hunt_spacing = 4, hunt_time = 25, search_pause = 1.5 })

local LONGEST_DETOUR = 2 -- times the radius: what is just behind a long wall is not near
local MOST_ACROSS = 6 -- spots from the middle to the edge
local HIDDEN_BONUS, APART = 4, 10 -- metres
local WAIST = vec3(0, 1, 0)

---@param self aggro.Actor
---@param center vec3
---@return stealth.Hunt
local function plan(self, center)
  local now, radius = aggro.world.time(), setting(self, "hunt_radius")
  local spacing = math.max(setting(self, "hunt_spacing"), radius / MOST_ACROSS)
  local middle = aggro.nav.nearest(center, self)
  if not (middle and aggro.nav.distance(self, middle, self)) then middle = self:position() end
  local spots = { { point = middle, hidden = false } }
  -- A finer grid than the spacing finds the rooms and passages that are narrower than it.
  for _, point in ipairs(aggro.nav.points(middle, radius, spacing / 3, self)) do
    local apart = true
    for _, spot in ipairs(spots) do
      apart = apart and (spot.point - point):length() >= spacing
    end
    local walk = apart and aggro.nav.distance(middle, point, self)
    if walk and walk <= LONGEST_DETOUR * radius then
      local wall = aggro.physics.raycast(middle + WAIST, point + WAIST, { actors = "obstacles" })
      table.insert(spots, { point = point, hidden = wall ~= nil })
    end
  end
  return { center = center, began = now, ends = now + setting(self, "hunt_time"), spots = spots }
end

---The squad's hunts, by number.
---@param self aggro.Actor
---@return table<integer, stealth.Hunt>
local function hunts_of(self)
  local shared = squad.data(self)
  shared.hunts = shared.hunts or {}
  return shared.hunts
end

---Joins the squad's hunt round that place, or else begins one. A hunt that is half over is not
---joined, since there must be fresh news.
---@param self aggro.Actor
---@param center vec3
local function join(self, center)
  local hunts, now, shared = hunts_of(self), aggro.world.time(), squad.data(self)
  local chosen
  for number, other in pairs(hunts) do
    local near = (other.center - center):length() <= setting(self, "hunt_radius")
    if now >= other.ends then
      hunts[number] = nil
    elseif near and now < (other.began + other.ends) / 2 then
      chosen = number
    elseif near then
      other.ends, other.successor = now + 1, (shared.last_hunt or 0) + 1
    end
  end
  if not chosen then
    chosen = (shared.last_hunt or 0) + 1
    shared.last_hunt, hunts[chosen] = chosen, plan(self, center)
  end
  self.state_data.hunt = { number = chosen, center = center }
end

---The middle, and then whatever is near to itself and far from where the others are going.
---@param self aggro.Actor
---@param spots table[]
---@return integer?
local function choose(self, spots)
  local best, lowest = nil, math.huge
  for index, spot in ipairs(spots) do
    if not (spot.done or spot.by) then
      if index == 1 then return 1 end
      local room = APART
      for _, other in ipairs(spots) do
        if other.by and not other.done then
          room = math.min(room, (other.point - spot.point):length())
        end
      end
      local cost = self:distance_to(spot.point) - room - (spot.hidden and HIDDEN_BONUS or 0)
      if cost < lowest then
        best, lowest = index, cost
      end
    end
  end
  return best
end

---@param self aggro.Actor
---@return number
local function pause(self)
  return setting(self, "search_pause")
end

local LOOKING = { search_time = pause, search_pause = pause }

---Gives up its spot, for another to take. It is the `exit` of a state that calls `hunt.step`.
---@param self aggro.Actor
function hunt.stop(self)
  local own = self.state_data.hunt
  local shared = own and hunts_of(self)[own.number]
  if shared and own.spot then shared.spots[own.spot].by = nil end
  self.state_data.hunt = nil
  search.stop(self)
end

---Does its share of the search round a place. Call it every tick. A place that is far from the last
---starts another search.
---@param self aggro.Actor
---@param center vec3
---@return boolean # whether the time is up, or no spot is left
function hunt.step(self, center)
  local own = self.state_data.hunt
  if not own or (own.center - center):length() > setting(self, "hunt_radius") then
    hunt.stop(self)
    join(self, center)
    own = self.state_data.hunt
  end
  local hunts = hunts_of(self)
  local shared = hunts[own.number]
  if shared and hunts[shared.successor] then
    own.number, own.spot = shared.successor, nil
    shared = hunts[own.number]
  end
  if not shared or aggro.world.time() >= shared.ends then return true end
  own.spot = own.spot or choose(self, shared.spots)
  local spot = shared.spots[own.spot]
  if not spot then return true end
  spot.by = self
  if search.step(self, spot.point, LOOKING) then
    spot.done, own.spot = true, nil
  end
  return false
end

---Searches round where it last knew its target to be, or else round `self.data.noise`. It forgets
---the target, so that the foe has to be found anew.
---@param options { done: ai.Next }
---@return aggro.State
function hunt.state(options)
  settings.check("hunt.state", options, "done!")
  return {
    enter = function(self)
      self.data.noise = target.get(self) and target.last_known(self)
        or self.data.noise
        or self:position()
      target.clear(self)
    end,
    update = function(self)
      if hunt.step(self, self.data.noise) then
        return compose.go(self, options.done, "found nobody")
      end
    end,
    exit = hunt.stop,
    on = {},
  }
end

return hunt
