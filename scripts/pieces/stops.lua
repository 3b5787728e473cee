-- Reads the prop `stops` of a platform or a lift.
local wiring = require "pieces.wiring"

local stops = {}

local SAME_PLACE = 0.01

---@param stop any a position, a point's name, or the start of several
---@return vec3[]
local function positions_of(stop)
  if getmetatable(stop) == "vec3" then return { stop } end
  if type(stop) ~= "string" then
    error(("a platform's stop must be a position or a point's name, not %s"):format(stop), 0)
  end
  local point = aggro.world.point(stop)
  local points = point and { point } or aggro.world.points(stop)
  if not points[1] then error(('no point is named "%s", a stop of a platform'):format(stop), 0) end
  return points
end

---@param self aggro.Actor
---@return vec3[] stops
---@return integer home which of them it was spawned at
function stops.list(self)
  local given, list = self.props.stops, {}
  if getmetatable(given) == "vec3" then given = { given } end
  for _, stop in ipairs(type(given) == "table" and given or wiring.list(given)) do
    for _, position in ipairs(positions_of(stop)) do
      list[#list + 1] = position
    end
  end
  for i, position in ipairs(list) do
    if (position - self:home()):length() < SAME_PLACE then return list, i end
  end
  table.insert(list, 1, self:home())
  return list, 1
end

return stops
