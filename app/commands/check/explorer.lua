-- Where a player can get to in the level that has been entered, while some doors stay shut.
local athletes = require "commands.check.athletes"
local defaults = require "kernel.base.defaults"
local native = require "kernel.native"

---@class kernel.Perch: kernel.Box a place off the navmesh from which it can go on
---@field liquid? boolean

---@class kernel.Explorer
---@field athlete kernel.Athlete
---@field starts vec3[] on the ground
---@field perches kernel.Perch[]
---@field left integer how many of the perches it has jumped from
---@field range number of its longest jump that is looked for
---@field flood? string nil when it is out of date
---@field blockers table<kernel.Fixture, aggro.Actor[]>
local Explorer = {}
Explorer.__index = Explorer

local DEEPEST_JUMP = 12
local BANK = 1.5 -- a swimmer gets to anything so near to the water
local DECK_INSET = 0.35

---@param athlete kernel.Athlete
---@return kernel.Explorer
function Explorer.new(athlete)
  local explorer = { athlete = athlete, starts = {}, perches = {}, left = 0, blockers = {} }
  explorer.range = native.reach.range(athlete, -DEEPEST_JUMP)
  return setmetatable(explorer, Explorer)
end

---Bare boxes stand in for the door, so that none of a mod's code runs.
---@param door kernel.Fixture
function Explorer:shut(door)
  local whole = { offset = native.vec3(), box = door.props.box, yaw = door.props.yaw }
  self.blockers[door] = {}
  for i, part in ipairs(door.props.hull or { whole }) do
    local props = { movement = "none", team = "neutral", blocks_nav = true }
    props.box = part.box
    props.yaw = part.yaw
    setmetatable(props, defaults.meta)
    self.blockers[door][i] =
      native.traits.spawn("door", props, nil, false, door.position + part.offset)
  end
  self.flood = nil
end

---@param door kernel.Fixture
function Explorer:open(door)
  if not self.blockers[door] then return end
  for _, blocker in ipairs(self.blockers[door]) do
    native.world.remove(blocker)
  end
  self.blockers[door] = nil
  self.flood = nil
  self.left = 0
end

---@param perch kernel.Perch
function Explorer:board(perch)
  table.insert(self.perches, perch)
end

---@param position vec3
function Explorer:arrive(position)
  table.insert(self.starts, position)
  self:board({ low = position, high = position })
  self.flood = nil
end

---@param box kernel.Box
---@param reach number
---@param flooded boolean
---@return vec3[]
function Explorer:ground_near(box, reach, flooded)
  self.flood = self.flood or native.reach.flood(self.athlete, self.starts)
  return native.reach.ground(self.athlete, self.flood, box.low, box.high, reach, flooded)
end

---@param perch kernel.Perch
---@param box kernel.Box
---@param arm? number
---@return boolean
function Explorer:gets_from(perch, box, arm)
  local near = athletes.nearest_in(box, (perch.low + perch.high) / 2)
  local from = athletes.nearest_in(perch, near, DECK_INSET)
  if perch.liquid and (athletes.nearest_in(box, from) - from):length() < BANK then return true end
  return athletes.can_get(self.athlete, from, box, arm)
end

---Finds the ground that can be got to from each new perch.
function Explorer:step_off()
  while self.left < #self.perches do
    self.left = self.left + 1
    local perch = self.perches[self.left]
    for _, point in ipairs(self:ground_near(perch, self.range, false)) do
      if self:gets_from(perch, { low = point, high = point }) then
        table.insert(self.starts, point)
        self.flood = nil
      end
    end
  end
end

---@param box kernel.Box
---@param arm? number as `athletes.can_get` takes it
---@return boolean
function Explorer:gets_to(box, arm)
  for _, point in ipairs(self:ground_near(box, self.range, true)) do
    if athletes.can_get(self.athlete, point, box, arm) then return true end
  end
  for _, perch in ipairs(self.perches) do
    if self:gets_from(perch, box, arm) then return true end
  end
  return false
end

---@param position vec3
---@return vec3? # nil if it has got to no ground at all
function Explorer:nearest_to(position)
  local nearest
  for _, point in ipairs(self:ground_near({ low = position, high = position }, 1e6, true)) do
    if not nearest or (point - position):length() < (nearest - position):length() then
      nearest = point
    end
  end
  return nearest
end

return Explorer
