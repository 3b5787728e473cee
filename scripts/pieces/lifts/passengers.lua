-- Keeps a lift's queue of walkers, and walks them on and off.
local deck = require "pieces.lifts.deck"

---@class pieces.Passenger
---@field actor aggro.Actor
---@field from integer its stops
---@field to integer
---@field landing vec3 where it gets on
---@field exit vec3 where it gets off
---@field asked number when it last said that it is waiting
---@field phase? "boarding"|"aboard"|"leaving"
---@field way? vec3[] what it has yet to pass, on its way aboard
---@field room? vec3 its place on the deck, from the middle of that
---@field deadline? number

local passengers = {}

local PATIENCE = 0.4 -- one that has not asked for this long has gone elsewhere
local SUMMONS = 3.5 -- metres from the landing
local SPARE_SECONDS = 3 -- for getting on or off

---@param lift aggro.Actor
---@return pieces.Passenger[] waiting
---@return pieces.Passenger[] riding
local function lists_of(lift)
  local data = lift.data
  data.waiting, data.riding = data.waiting or {}, data.riding or {}
  return data.waiting, data.riding
end

---@param list pieces.Passenger[]
---@param actor aggro.Actor
---@return integer?
local function index_of(list, actor)
  for i, passenger in ipairs(list) do
    if passenger.actor == actor then return i end
  end
end

---@param lift aggro.Actor
---@param event aggro.Event its `approached`
function passengers.enqueue(lift, event)
  local waiting, riding = lists_of(lift)
  if index_of(riding, event.actor) then return end
  for i, walker in ipairs(lift.state_data.alighted or {}) do
    if walker == event.actor then table.remove(lift.state_data.alighted, i) end
  end
  waiting[index_of(waiting, event.actor) or #waiting + 1] = {
    actor = event.actor,
    from = deck.nearest_stop(lift, event.from),
    to = deck.nearest_stop(lift, event.to),
    landing = event.from,
    exit = event.to,
    asked = aggro.world.time(),
  }
end

---@param lift aggro.Actor
---@param passenger pieces.Passenger
---@return boolean
local function is_waiting(lift, passenger)
  local stops = lift.props.stops
  return passenger.actor:alive()
    and aggro.world.time() - passenger.asked < PATIENCE
    and stops[passenger.from] ~= nil
    and stops[passenger.to] ~= nil
end

---@param lift aggro.Actor
---@param stop integer
---@return boolean # whether anybody would get on or off there
function passengers.want(lift, stop)
  local waiting, riding = lists_of(lift)
  for _, passenger in ipairs(riding) do
    if passenger.to == stop then return true end
  end
  for _, passenger in ipairs(waiting) do
    if passenger.from == stop and is_waiting(lift, passenger) then return true end
  end
  return false
end

---@param lift aggro.Actor
---@param phase string
---@return boolean
function passengers.any(lift, phase)
  for _, passenger in ipairs(select(2, lists_of(lift))) do
    if passenger.phase == phase then return true end
  end
  return false
end

---@param lift aggro.Actor
---@param passenger pieces.Passenger
---@return vec3?
local function room_for(lift, passenger)
  local _, riding = lists_of(lift)
  local taken, walker = {}, passenger.actor
  for _, other in ipairs(riding) do
    table.insert(
      taken,
      { position = deck.top(lift) + other.room, radius = other.actor.props.radius }
    )
  end
  for _, other in ipairs(lift:riders()) do
    if other ~= walker and other.props.solid and other:alive() and not index_of(riding, other) then
      table.insert(taken, { position = other:position(), radius = other.props.radius })
    end
  end
  return deck.find_room(lift, walker.props.radius, passenger.landing, taken)
end

---@param passenger pieces.Passenger
---@param phase "boarding"|"leaving"
---@param way vec3[]
local function set_out(passenger, phase, way)
  local walker, length = passenger.actor, 0
  for i, point in ipairs(way) do
    length = length + (point - (way[i - 1] or walker:position())):length()
  end
  passenger.phase, passenger.way = phase, way
  passenger.deadline = aggro.world.time()
    + SPARE_SECONDS
    + length / math.max(walker.props.speed, 0.5)
  walker:guide(way[1])
end

---Whether one who has got off is still to get past somebody who is this far from the landing.
---@param lift aggro.Actor
---@param landing vec3
---@param distance number
---@return boolean
local function is_crossed(lift, landing, distance)
  for _, walker in ipairs(lift.state_data.alighted or {}) do
    local moving = walker:alive() and walker:move_status() == "moving"
    if moving and walker:distance_to(landing) < distance then return true end
  end
  return false
end

---Starts those at this stop on their way aboard, nearest first, for as long as there is room.
---@param lift aggro.Actor
---@param stop integer
---@return boolean # whether there is room for another who is on the way
function passengers.board(lift, stop)
  local waiting, riding = lists_of(lift)
  local here = {}
  for _, passenger in ipairs(waiting) do
    if passenger.from == stop and is_waiting(lift, passenger) then table.insert(here, passenger) end
  end
  table.sort(here, function(a, b)
    return a.actor:distance_to(a.landing) < b.actor:distance_to(b.landing)
  end)
  for _, passenger in ipairs(here) do
    local walker, room = passenger.actor, room_for(lift, passenger)
    if not room then return false end
    local distance = walker:distance_to(passenger.landing)
    if
      distance > SUMMONS + walker.props.radius or is_crossed(lift, passenger.landing, distance)
    then
      return true
    end
    local way = walker:platform() == lift and {} or { table.unpack(walker:route(), 2) }
    table.insert(way, room)
    passenger.room = room - deck.top(lift)
    table.insert(riding, table.remove(waiting, index_of(waiting, walker)))
    set_out(passenger, "boarding", way)
  end
  return false
end

---@param lift aggro.Actor
---@param stop integer
function passengers.unload(lift, stop)
  lift.state_data.alighted = {}
  for _, passenger in ipairs(select(2, lists_of(lift))) do
    if passenger.to == stop and passenger.actor:alive() then
      set_out(passenger, "leaving", { passenger.exit })
      table.insert(lift.state_data.alighted, passenger.actor)
    end
  end
end

---@param lift aggro.Actor
---@param passenger pieces.Passenger
---@return boolean # whether it is still a passenger
local function follow(lift, passenger)
  local walker, way = passenger.actor, passenger.way or {}
  if not walker:alive() then return false end
  local feet, radius = walker:position(), walker.props.radius
  local on_deck, gap = walker:platform() == lift, deck.gap(lift, feet)
  local late = aggro.world.time() > passenger.deadline
  if passenger.phase == "aboard" then
    return lift.props.stops[passenger.to] ~= nil and gap < radius
  end
  if passenger.phase == "leaving" then return not late and (on_deck or gap < radius + 0.1) end
  if way[2] and ((way[1] - feet):flat():length() < radius + 0.2 or on_deck) then
    table.remove(way, 1)
    walker:guide(way[1])
  elseif on_deck and (late or gap < 0.05 - radius or walker:distance_to(way[1]) < 0.1) then
    passenger.phase = "aboard"
  end
  return on_deck or not late
end

---Call it in every tick.
---@param lift aggro.Actor
function passengers.update(lift)
  local waiting, riding = lists_of(lift)
  for i = #waiting, 1, -1 do
    if not is_waiting(lift, waiting[i]) then table.remove(waiting, i) end
  end
  for i = #riding, 1, -1 do
    if not follow(lift, riding[i]) then
      local walker = table.remove(riding, i).actor
      if walker:exists() then walker:guide(nil) end
    end
  end
end

return passengers
