-- A lift's top: who is on it or beside it, and where there is room for one more.
local deck = {}

local ELBOW_ROOM = 0.06
local CONTACT = 0.06
local WAIST = 0.3
local MOST_ROWS = 8
local LEVEL_ONLY = { actors = false }

---@param lift aggro.Actor
---@param stop? integer where it is, if none
---@return vec3 # the middle of its top
function deck.top(lift, stop)
  return (stop and lift.props.stops[stop] or lift:position()) + vec3(0, lift.props.box.y, 0)
end

---@param lift aggro.Actor
---@param point vec3
---@param stop? integer
---@return number # how far outside its edge the point is, seen from above; negative inside
function deck.gap(lift, point, stop)
  local offset, box = (point - deck.top(lift, stop)):rotated(-lift.props.yaw), lift.props.box --[[@as vec3]]
  return math.max(math.abs(offset.x) - box.x / 2, math.abs(offset.z) - box.z / 2)
end

---A fixed actor has no `platform` until that has moved.
---@param lift aggro.Actor
---@param actor aggro.Actor
---@return boolean
function deck.holds(lift, actor)
  if actor.props.movement ~= "none" then return actor:platform() == lift end
  local feet = actor:position()
  return deck.gap(lift, feet) < 0 and math.abs(feet.y - deck.top(lift).y) < CONTACT
end

---@param lift aggro.Actor
---@param point vec3
---@return integer stop
---@return number distance a metre of height counts as several across
function deck.nearest_stop(lift, point)
  local best, least = 1, math.huge
  for stop in ipairs(lift.props.stops) do
    local height = math.abs(point.y - deck.top(lift, stop).y)
    local distance = math.max(deck.gap(lift, point, stop), 0) + 3 * height
    if distance < least then
      best, least = stop, distance
    end
  end
  return best, least
end

---@param lift aggro.Actor
---@param walker aggro.Actor who is under it
---@return vec3? # a place beyond the nearest side that has a floor, and no wall
function deck.way_out(lift, walker)
  local box = lift.props.box --[[@as vec3]]
  local waist = walker:position() + vec3(0, 2 * WAIST, 0)
  local best, least = nil, math.huge
  for side = 0, 3 do
    local way = vec3(0, 0, 1):rotated(lift.props.yaw + 90 * side)
    local half = (side % 2 == 0 and box.z or box.x) / 2
    local distance = half + 2 * walker.props.radius - (waist - lift:position()):dot(way)
    local place = waist + way * distance
    if
      distance < least
      and not aggro.physics.raycast(waist, place, LEVEL_ONLY)
      and aggro.physics.raycast(place, place - vec3(0, 4 * WAIST, 0), LEVEL_ONLY)
    then
      best, least = walker:position() + way * distance, distance
    end
  end
  return best
end

---@param size number of the deck
---@param radius number
---@return number[] # offsets from its middle, from one edge to the other
local function row(size, radius)
  local span = math.max(size - 2 * radius - ELBOW_ROOM, 0)
  local gaps = math.max(math.min(math.floor(span / (2 * radius + ELBOW_ROOM)), MOST_ROWS - 1), 1)
  local offsets = {}
  for i = 0, gaps do
    offsets[i + 1] = span * (i / gaps - 0.5)
  end
  return offsets
end

---@class pieces.Room
---@field position vec3
---@field radius number

---@param place vec3
---@param radius number
---@param taken pieces.Room[]
---@return boolean
local function is_free(place, radius, taken)
  for _, room in ipairs(taken) do
    if (room.position - place):flat():length() < room.radius + radius then return false end
  end
  return true
end

---Whether one who stood there would brush the level on the way, as where a ledge overhangs the deck.
---@param lift aggro.Actor
---@param offset vec3 from the middle of the deck
---@param radius number
---@return boolean
local function would_scrape(lift, offset, radius)
  local waist, options =
    offset + vec3(0, radius + WAIST, 0), { actors = false, radius = 0.95 * radius }
  for stop = 2, #lift.props.stops do
    local from, to = deck.top(lift, stop - 1) + waist, deck.top(lift, stop) + waist
    if aggro.physics.raycast(from, to, options) then return true end
  end
  return false
end

---The free place that is furthest from the landing, so that nobody has to be passed.
---@param lift aggro.Actor
---@param radius number
---@param landing vec3
---@param taken pieces.Room[]
---@return vec3?
function deck.find_room(lift, radius, landing, taken)
  local top, box = deck.top(lift), lift.props.box --[[@as vec3]]
  local best, furthest = nil, -1
  for _, x in ipairs(row(box.x, radius)) do
    for _, z in ipairs(row(box.z, radius)) do
      local place = top + vec3(x, 0, z):rotated(lift.props.yaw)
      local distance = (place - landing):length()
      if
        distance > furthest
        and is_free(place, radius, taken)
        and not would_scrape(lift, place - top, radius)
      then
        best, furthest = place, distance
      end
    end
  end
  return best or (is_free(top, radius, taken) and top or nil)
end

return deck
