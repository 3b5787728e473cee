-- Moving to get a clear shot.
--
-- Props: `hold_ground` (false), for a shooter that must keep to its post.
local aim = require "ai.aim"
local cooldown = require "ai.cooldown"
local cue = require "ai.cue"
local travel = require "ai.travel"

local vantage = {}

local RETHINK = 1 -- seconds
local STEPS = { 1, 2, 3.5, 5.5, 8 } -- metres, for one of a man's size
local BEARINGS = { 90, -90, 45, -45, 135, -135, 0, 180 } -- from the way to the foe
local CLOSE_ENOUGH = 0.1
local CLEARANCE = 0.15 -- beside the muzzles, since it stops only near the place
local BOB = 0.97 -- of a muzzle's height, which changes a little with the pose
local DETOUR = 1.5 -- times the step, which is as far as it will walk for one

---Whether from there it would see the foe, and could shoot with a gun on either side.
---@param self aggro.Actor
---@param place vec3
---@param foe aggro.Actor
---@param barrel vec3 from its feet to a muzzle
---@return boolean
local function commands(self, place, foe, barrel)
  local eye = place + vec3(0, self:eye().y - self:position().y, 0)
  if aggro.physics.raycast(eye, foe:eye(), { ignore = { self, foe } }) then return false end
  local width = math.abs(barrel:dot(self:forward():rotated(90))) + CLEARANCE
  local side = (foe:position() - place):flat():normalized():rotated(90) * width
  local breech = place + vec3(0, barrel.y * BOB, 0)
  for way = -1, 1 do
    local _, obstacle = aim.at(self, breech + side * way, foe)
    if obstacle then return false end
  end
  return true
end

---@param self aggro.Actor
---@param toward vec3 level, and of length 1
---@param step number
---@return vec3[] # places about that far off, the best for a sidestep first
local function places_round(self, toward, step)
  local here, flies, hand = self:position(), self.props.movement == "fly", math.random(2) * 2 - 3
  local places = { flies and here + vec3(0, step, 0) or nil }
  for _, bearing in ipairs(BEARINGS) do
    local place = here + toward:rotated(hand * bearing) * step
    places[#places + 1] = flies and place or aggro.nav.nearest(place, self)
  end
  return places
end

---A place nearby, other than where it stands, from which it has a clear shot.
---@param self aggro.Actor
---@param foe aggro.Actor
---@param muzzle vec3
---@param range number the furthest from the foe that it may be
---@return vec3?
function vantage.find(self, foe, muzzle, range)
  local barrel, radius = muzzle - self:position(), self.props.radius
  local toward = vec3(0, 0, 1):rotated((foe:position() - self:position()):yaw())
  for _, step in ipairs(STEPS) do
    step = step * math.max(1, radius)
    for _, place in ipairs(places_round(self, toward, step)) do
      local gap = foe:distance_to(place)
      local fits = gap <= range and gap > radius + foe.props.radius
      if fits and self:distance_to(place) > 2 * CLOSE_ENOUGH then
        local way = commands(self, place, foe, barrel) and travel.distance(self, place)
        if way and way <= DETOUR * step then return place end
      end
    end
  end
end

---Call it while it has no clear shot. It sidesteps, or failing that closes in. One that a script is
---already moving is left to go its way.
---@param self aggro.Actor
---@param foe aggro.Actor
---@param muzzle vec3
---@param range? number the furthest from the foe that it may go: its `sight_range`
function vantage.seek(self, foe, muzzle, range)
  local props, memory = self.props, self.state_data
  if props.hold_ground or not travel.is_mobile(self) then return end
  if travel.under_way(self) and memory.vantage ~= "closing" then return end
  if not cooldown.take(self, "vantage", RETHINK) then return end
  local place = vantage.find(self, foe, muzzle, range or props.sight_range or 0)
  if place then
    memory.vantage = "stepping"
    self:move_to(place, { within = CLOSE_ENOUGH })
  elseif props.movement == "fly" or travel.distance(self, foe:position()) then
    memory.vantage = "closing"
    self:move_to(foe:position())
  end
end

---Ends a move that `vantage.seek` began. A state that calls that has this as its `exit`.
---@param self aggro.Actor
function vantage.stop(self)
  if not self.state_data.vantage then return end
  self.state_data.vantage = nil
  self:stop()
  cue.loop(self, "aim", "idle")
end

---Call it every tick: it plays the walk, and stands at the end of it.
---@param self aggro.Actor
---@return boolean # whether it is on its way
function vantage.update(self)
  if not self.state_data.vantage then return false end
  if not travel.under_way(self) then
    vantage.stop(self)
    return false
  end
  cue.loop(self, "walk")
  return true
end

return vantage
