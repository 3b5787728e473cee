-- Decides which stop a lift goes to next, and calls it for the player.
local deck = require "pieces.lifts.deck"
local passengers = require "pieces.lifts.passengers"

local calls = {}

local LANDING_REACH = 1.5
local HAILING_DISTANCE = 8

---@param lift aggro.Actor
---@param stop integer
function calls.add(lift, stop)
  if not lift.props.locked then lift.data.calls[stop] = true end
end

---@param lift aggro.Actor
---@return integer # the stop after this one; at the end of its line it turns back
function calls.onward(lift)
  local data, stops = lift.data, lift.props.stops
  if stops[data.stop + data.direction] then return data.stop + data.direction end
  return stops[data.stop - data.direction] and data.stop - data.direction or data.stop
end

---It comes to one who is at another landing. Otherwise it goes on.
---@param lift aggro.Actor
---@param caller? aggro.Actor
function calls.hail(lift, caller)
  local stop, distance = lift.data.stop, math.huge
  if caller and caller:platform() ~= lift then
    stop, distance = deck.nearest_stop(lift, caller:position())
  end
  local is_here = stop == lift.data.stop and lift:state() ~= "moving"
  calls.add(lift, (is_here or distance > HAILING_DISTANCE) and calls.onward(lift) or stop)
end

---@param lift aggro.Actor
---@param stop integer
---@return boolean
function calls.wanted(lift, stop)
  return lift.data.calls[stop] or passengers.want(lift, stop)
end

---It keeps its direction for as long as anybody wants a stop that way.
---@param lift aggro.Actor
---@return integer? # the neighbouring stop to make for
function calls.next(lift)
  local data = lift.data
  for _, direction in ipairs({ data.direction, -data.direction }) do
    for stop = data.stop + direction, direction > 0 and #lift.props.stops or 1, direction do
      if calls.wanted(lift, stop) then
        data.direction = direction
        return data.stop + direction
      end
    end
  end
end

---Takes a player who has stepped on to the end of its line, and fetches one who is at a landing.
---@param lift aggro.Actor resting
---@return boolean # whether the player is on it or at a landing
function calls.serve_player(lift)
  local player, data = aggro.world.player(), lift.data
  if not (player and player:alive() and lift.props.auto) then return false end
  local feet = player:position()
  if deck.holds(lift, player) then
    local well_on = deck.gap(lift, feet) < -math.min(player.props.radius, lift.props.radius) / 2
    if well_on and not data.has_player then
      data.has_player, data.busy_at = true, aggro.world.time()
      calls.add(lift, calls.onward(lift) > data.stop and #lift.props.stops or 1)
    end
    return true
  end
  if deck.gap(lift, feet) > 0 and player:grounded() then data.has_player = nil end
  local stop = deck.nearest_stop(lift, feet)
  local gap, height = deck.gap(lift, feet, stop), math.abs(feet.y - deck.top(lift, stop).y)
  if gap > LANDING_REACH or height > 1 or not player:grounded() then return false end
  if stop ~= data.stop and gap > player.props.radius then calls.add(lift, stop) end
  return true
end

return calls
