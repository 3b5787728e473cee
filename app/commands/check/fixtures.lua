-- What each of a level's spawns does for a player who is looking for the way out.
local actor_names = require "kernel.sim.types.actor_names"
local native = require "kernel.native"
local piece_fields = require "analysis.piece_fields"

---@class kernel.Fixture
---@field placed kernel.Placed
---@field props table
---@field lineage table<string, any>
---@field is_piece boolean of the library, so that its props have their usual meanings
---@field is_door? boolean
---@field position vec3
---@field box kernel.Box
---@field names string[] that it answers to
---@field arm? number how far off the player can set it off; nil if he cannot
---@field bars? boolean it is a door that does not open to whoever comes
---@field decks kernel.Box[] where it can be stood on, or swum in

local fixtures = {}

local vec3 = native.vec3
local USE_REACH = 1.6
local RIDE_STEP, MOST_RIDE_STEPS = 2, 100

---Editors may write 0 and 1 for false and true.
---@param value any
---@return boolean
function fixtures.flag(value)
  return value ~= nil and value ~= false and value ~= 0
end

---@param position vec3 of its underside
---@param size vec3
---@param yaw number
---@return kernel.Box
local function box_at(position, size, yaw)
  local x, z = vec3(size.x / 2, 0, 0):rotated(yaw), vec3(0, 0, size.z / 2):rotated(yaw)
  local half = vec3(math.abs(x.x) + math.abs(z.x), 0, math.abs(x.z) + math.abs(z.z))
  return { low = position - half, high = position + half + vec3(0, size.y, 0) }
end

---@param draft kernel.Draft
---@param place any a position, a name, or the start of points' names
---@param found vec3[] gains all that it could mean
function fixtures.add_places(draft, place, found)
  if native.kind(place) == "vec3" then return table.insert(found, place) end
  if type(place) == "table" then
    for _, part in ipairs(place.position and { place.position } or place) do
      fixtures.add_places(draft, part, found)
    end
    return
  end
  for _, name in ipairs(piece_fields.names(place)) do
    for _, point in ipairs(draft.points) do
      if point.name:sub(1, #name) == name or point.alias == name then
        table.insert(found, point.position)
      end
    end
  end
end

---@param draft kernel.Draft
---@param fixture kernel.Fixture
---@return vec3[] # the places of its underside, in order, and back to the first
local function stops_of(draft, fixture)
  local props, home = fixture.props, fixture.position
  local stops = { home }
  if props.movement ~= "platform" then return stops end
  fixtures.add_places(draft, props.stops, stops)
  if type(props.rise) == "number" then table.insert(stops, home + vec3(0, props.rise, 0)) end
  if native.kind(props.travel) == "vec3" then table.insert(stops, home + props.travel) end
  if props.route == "loop" or props.again then table.insert(stops, home) end
  return stops
end

---@param draft kernel.Draft
---@param fixture kernel.Fixture
---@return kernel.Box[]
local function decks_of(draft, fixture)
  local props, decks = fixture.props, {}
  if fixture.lineage["base:liquids"] then
    for i, liquid in ipairs(props.liquids) do
      decks[i] = box_at(liquid.bounds.position, liquid.bounds.size, liquid.bounds.yaw)
    end
  end
  local is_fixed = props.movement == "none" or props.movement == "platform"
  if not (is_fixed and props.box and (props.solid or props.hull)) then return decks end
  local stops, top = stops_of(draft, fixture), vec3(0, props.box.y, 0)
  for i, stop in ipairs(stops) do
    local from = stops[i - 1] or stop
    local steps = math.min(math.floor((stop - from):length() / RIDE_STEP) + 1, MOST_RIDE_STEPS)
    for step = 1, steps do
      local at = from + (stop - from) * (step / steps)
      table.insert(decks, box_at(at + top, props.box:flat(), props.yaw))
    end
  end
  return decks
end

---@param fixture kernel.Fixture
---@return boolean
local function is_barring(fixture)
  local props = fixture.props
  if props.health or not props.box then return false end
  if fixture.lineage["base:func_door"] then
    return props.key ~= nil or props.name ~= nil and props.passage ~= "door"
  end
  if not fixture.lineage["base:door"] then return false end
  return fixtures.flag(props.locked)
    or props.key and props.locked == nil
    or not (fixtures.flag(props.usable) or fixtures.flag(props.auto))
end

---@param fixture kernel.Fixture
---@return number?
local function arm_of(fixture)
  local props, lineage = fixture.props, fixture.lineage
  if fixtures.flag(props.usable) or fixture.is_door then return USE_REACH end
  if lineage["base:trigger"] and not props.box then return nil end
  if fixtures.flag(props.touch) or lineage["base:gate"] then return 0 end
end

---@param draft kernel.Draft
---@param position vec3
---@param placed kernel.Placed
---@return kernel.Fixture
function fixtures.of(draft, position, placed)
  local props = placed.prop_set.props
  local size = props.box or vec3(2 * props.radius, props.height, 2 * props.radius)
  local fixture = {
    placed = placed,
    props = props,
    lineage = placed.prop_set.type_info.lineage,
    is_piece = piece_fields.of(placed.prop_set.type_info) ~= nil,
    position = position,
    box = box_at(position, size, props.yaw),
    names = { props.name, props.name and actor_names.stem(props.name) },
    decks = {},
  }
  fixture.is_door = props.passage == "door" or fixture.lineage["base:func_door"] ~= nil
  fixture.arm = arm_of(fixture)
  fixture.bars = is_barring(fixture)
  fixture.decks = decks_of(draft, fixture)
  return fixture
end

---Whether two doors are leaves of one.
---@param a kernel.Fixture
---@param b kernel.Fixture
---@return boolean
function fixtures.are_partners(a, b)
  if not (a.is_door and b.is_door) then return false end
  if a.props.group ~= nil or b.props.group ~= nil then
    return a.props.group and a.props.group == b.props.group or false
  end
  local past, before = a.box.low - b.box.high, b.box.low - a.box.high
  return math.max(past.x, past.y, past.z, before.x, before.y, before.z) < 0.1
end

return fixtures
