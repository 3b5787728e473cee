-- Finding a way out: to somewhere far from a threat, or hidden from it, without running past it.
local cooldown = require "ai.cooldown"
local travel = require "ai.travel"

local escape = {}

local RETHINK = 0.5 -- seconds
local HEADINGS = { 0, 30, -30, 60, -60, 90, -90, 120, -120 } -- from straight away
local SECTOR = 30 -- degrees: it tries the path to one place in each
local FINENESS = 12 -- places across the radius of its search
local BERTH = 2.5 -- metres that it keeps from the threat as it passes
local SHIFT = 1.5 -- metres that the threat can move before it plans again

---The end of the straight run that takes it furthest from the threat.
---@param self aggro.Actor
---@param threat vec3
---@param distance number
---@return vec3
function escape.straight(self, threat, distance)
  local here = self:position()
  local away = (here - threat):flat():normalized()
  if away:length() == 0 then away = -self:forward() end
  local best, furthest = here, (here - threat):length()
  for _, heading in ipairs(HEADINGS) do
    local goal = travel.straight(self, here + away:rotated(heading) * distance)
    local gap = (goal - threat):length()
    if gap > furthest then
      best, furthest = goal, gap
    end
  end
  return best
end

---@param self aggro.Actor
---@param place vec3
---@param threat vec3
---@return boolean
local function hides(self, place, threat)
  local eye = vec3(0, self:eye().y - self:position().y, 0)
  local hit =
    aggro.physics.raycast(place + eye, threat + eye, { actors = "obstacles", ignore = self })
  return hit ~= nil and not (hit.actor and hit.actor == self.data.target)
end

---@param path vec3[]
---@param point vec3
---@return number
local function nearest_approach(path, point)
  local least = math.huge
  for index = 2, #path do
    local leg, offset = path[index] - path[index - 1], point - path[index - 1]
    local share = math.max(0, math.min(1, offset:dot(leg) / math.max(leg:dot(leg), 1e-6)))
    least = math.min(least, (offset - leg * share):length())
  end
  return least
end

---@param self aggro.Actor
---@param threat vec3
---@param safe number
---@param radius number
---@return { place: vec3, gap: number }[] # the furthest from the threat in each sector, best first
local function outposts(self, threat, safe, radius)
  local here, best, list = self:position(), {}, {}
  local least = math.min(safe, math.max(safe / 2, self:distance_to(threat) + SHIFT))
  for _, place in ipairs(aggro.nav.points(self, radius, radius / FINENESS, self)) do
    local gap = (place - threat):length()
    local sector = gap >= least and math.floor((place - here):yaw() / SECTOR)
    local better = sector and gap > (best[sector] and best[sector].gap or 0)
    if sector and better and (gap >= safe or hides(self, place, threat)) then
      best[sector] = { place = place, gap = gap }
    end
  end
  for _, outpost in pairs(best) do
    table.insert(list, outpost)
  end
  table.sort(list, function(a, b)
    return a.gap > b.gap
  end)
  return list
end

---A place that is `safe` metres from the threat, or half of that and hidden from it.
---@param self aggro.Actor
---@param threat vec3
---@param safe number
---@param run number how far it looks
---@return vec3? # nil if it is cornered
function escape.find(self, threat, safe, run)
  local place = escape.straight(self, threat, run)
  if (place - threat):length() >= safe then return place end
  local berth = math.min(BERTH, 0.8 * self:distance_to(threat))
  for _, outpost in ipairs(outposts(self, threat, safe, run + BERTH)) do
    local path = aggro.nav.path(self, outpost.place, self)
    if path and nearest_approach(path, threat) >= berth then return outpost.place end
  end
end

---Runs for such a place, and picks another when the threat has moved. Call it every tick.
---@param self aggro.Actor
---@param threat vec3
---@param safe number
---@param run number
---@param speed? number
---@return "running"|"hidden"|"cornered"
function escape.step(self, threat, safe, run, speed)
  local plan = self.state_data.escape
  local over = plan and plan.place and not travel.under_way(self)
  local shifted = plan and (plan.threat - threat):length() > SHIFT
  if over and not shifted then
    local status = self:move_status()
    if status == "stuck" or status == "unreachable" then return "cornered" end
    if hides(self, self:position(), threat) then return "hidden" end
  end
  -- One that is cornered looks again now and then, since a door may have opened.
  local due = not plan or (over or shifted or not plan.place) and cooldown.ready(self, "escape")
  if due then
    plan = { threat = threat, place = escape.find(self, threat, safe, run) }
    self.state_data.escape = plan
    cooldown.start(self, "escape", plan.place and RETHINK or 4 * RETHINK)
    if plan.place then self:move_to(plan.place, speed) end
  end
  return plan.place and "running" or "cornered"
end

return escape
