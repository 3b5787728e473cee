-- Walks those who wait for a lift on to it, and off again.
local deck = require "pieces.lifts.deck"
local queue = require "pieces.lifts.queue"

local passengers = {}

local SHIN, LEVEL_ONLY = vec3(0, 0.2, 0), { actors = false }
local SUMMONS = 3.5 -- metres from the landing
local SPARE_SECONDS = 3 -- for getting on or off

---@param lift aggro.Actor
---@return pieces.Passenger[]
local function riding_on(lift)
  lift.data.riding = lift.data.riding or {}
  return lift.data.riding
end

---@param lift aggro.Actor
---@param actor aggro.Actor
---@return boolean
local function includes(lift, actor)
  for _, passenger in ipairs(riding_on(lift)) do
    if passenger.actor == actor then return true end
  end
  return false
end

---@param lift aggro.Actor
---@param stop integer
---@return boolean # whether anybody would get on or off there
function passengers.want(lift, stop)
  for _, passenger in ipairs(riding_on(lift)) do
    if passenger.to == stop then return true end
  end
  return queue.at(lift, stop)[1] ~= nil
end

---@param lift aggro.Actor
---@param event aggro.Event its `approached`
function passengers.enqueue(lift, event)
  if not includes(lift, event.actor) then queue.add(lift, event) end
end

---@param lift aggro.Actor
---@param phase string
---@return boolean
function passengers.any(lift, phase)
  for _, passenger in ipairs(riding_on(lift)) do
    if passenger.phase == phase then return true end
  end
  return false
end

---@param lift aggro.Actor
---@param passenger pieces.Passenger
---@return vec3?
local function room_for(lift, passenger)
  local riding = riding_on(lift)
  local taken, walker = {}, passenger.actor
  for _, other in ipairs(riding) do
    table.insert(
      taken,
      { position = deck.top(lift) + other.room, radius = other.actor.props.radius }
    )
  end
  for _, other in ipairs(lift:riders()) do
    if other ~= walker and other.props.solid and other:alive() and not includes(lift, other) then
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
    local moving = walker:alive()
      and walker:move_status() == "moving"
      and not queue.has(lift, walker)
    if moving and walker:distance_to(landing) < distance then return true end
  end
  return false
end

---Starts those at this stop on their way aboard, nearest first, for as long as there is room.
---@param lift aggro.Actor
---@param stop integer
---@return boolean # whether there is room for another who is on the way
function passengers.board(lift, stop)
  for _, passenger in ipairs(queue.at(lift, stop)) do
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
    table.insert(riding_on(lift), passenger)
    queue.remove(lift, walker)
    set_out(passenger, "boarding", way)
  end
  return false
end

---@param lift aggro.Actor
---@param stop integer
function passengers.unload(lift, stop)
  lift.state_data.alighted = {}
  for _, passenger in ipairs(riding_on(lift)) do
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
  if passenger.phase == "leaving" then
    local is_off = gap > radius + 0.1
      and aggro.physics.raycast(feet + SHIN, feet - SHIN, LEVEL_ONLY)
    return not (late or is_off)
  end
  if way[2] and ((way[1] - feet):flat():length() < radius + 0.2 or on_deck) then
    table.remove(way, 1)
    walker:guide(way[1])
  elseif on_deck and (late or gap < 0.05 - radius or walker:distance_to(way[1]) < 0.1) then
    passenger.phase = "aboard"
  end
  return on_deck or not late
end

---Lets go of them all, in case the lift is being removed. `hold` takes over again.
---@param lift aggro.Actor
function passengers.release(lift)
  for _, passenger in ipairs(riding_on(lift)) do
    if passenger.actor:exists() then passenger.actor:guide(nil) end
  end
end

---@param lift aggro.Actor
function passengers.hold(lift)
  for _, passenger in ipairs(riding_on(lift)) do
    passenger.phase = "aboard"
    if passenger.actor:alive() then passenger.actor:guide(deck.top(lift) + passenger.room) end
  end
end

---Call it in every tick.
---@param lift aggro.Actor
function passengers.update(lift)
  local riding = riding_on(lift)
  for i = #riding, 1, -1 do
    if not follow(lift, riding[i]) then
      local walker = table.remove(riding, i).actor
      if walker:exists() then walker:guide(nil) end
    end
  end
end

return passengers
