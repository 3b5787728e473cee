-- The walkers who are waiting for a lift. Each asks again and again, and is forgotten when it stops.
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

local queue = {}

local PATIENCE = 0.4

---@param lift aggro.Actor
---@return table<aggro.Actor, pieces.Passenger>
local function waiting_for(lift)
  lift.data.waiting = lift.data.waiting or {}
  return lift.data.waiting
end

---@param lift aggro.Actor
---@param event aggro.Event its `approached`
function queue.add(lift, event)
  waiting_for(lift)[event.actor] = {
    actor = event.actor,
    from = deck.nearest_stop(lift, event.from),
    to = deck.nearest_stop(lift, event.to),
    landing = event.from,
    exit = event.to,
    asked = aggro.world.time(),
  }
end

---@param lift aggro.Actor
---@param walker aggro.Actor
---@return boolean
function queue.has(lift, walker)
  return waiting_for(lift)[walker] ~= nil
end

---@param lift aggro.Actor
---@param walker aggro.Actor
function queue.remove(lift, walker)
  waiting_for(lift)[walker] = nil
end

---@param lift aggro.Actor
---@param stop integer
---@return pieces.Passenger[] # nearest to their landing first
function queue.at(lift, stop)
  local here, now = {}, aggro.world.time()
  for walker, passenger in pairs(waiting_for(lift)) do
    if
      not walker:alive()
      or now - passenger.asked > PATIENCE
      or not lift.props.stops[passenger.to]
    then
      queue.remove(lift, walker)
    elseif passenger.from == stop then
      table.insert(here, passenger)
    end
  end
  table.sort(here, function(a, b)
    return a.actor:distance_to(a.landing) < b.actor:distance_to(b.landing)
  end)
  return here
end

return queue
