-- Opens, shuts, locks and unlocks a door together with its partners, and says when it may shut.
local doorway = require "pieces.doors.doorway"
local leaf = require "pieces.doors.leaf"
local piece = require "pieces.piece"
local wiring = require "pieces.wiring"

local latch = {}

local AUTO_REACH = 1.5
local AUTO_CLOSES_AFTER = 1
local CLEARANCE = 0.05
local HELD_SECONDS = 0.4 -- after a walker last asked for it

---@param door aggro.Actor
---@return boolean # whether it is open or opening
function latch.is_open(door)
  return door:state() == "open" or door:state() == "opening"
end

---@param door aggro.Actor
---@param locked boolean
function latch.lock(door, locked)
  for _, each in ipairs(doorway.leaves(door)) do
    each:set("locked", locked)
  end
end

---@param door aggro.Actor
---@param opener? aggro.Actor
---@return boolean
local function gets_past_lock(door, opener)
  if not wiring.flag(door.props.locked) then return true end
  if door.props.key then
    if not piece.unlocks(door, opener) then return false end
    piece.cue(door, "unlock")
    latch.lock(door, false)
    return true
  end
  if opener and opener:team() == "player" then
    piece.cue(door, "locked")
    piece.tell(door.props.denied or "It is locked")
  end
  return false
end

---@param door aggro.Actor
---@param opener? aggro.Actor
function latch.open(door, opener)
  opener = piece.present(opener)
  if not gets_past_lock(door, opener) then return end
  local leaves = doorway.leaves(door)
  for _, each in ipairs(leaves) do
    local data = each.data
    data.leaves, data.told_to_shut, data.wanted_at = leaves, nil, aggro.world.time()
    if not latch.is_open(each) and not wiring.flag(each.props.locked) then
      if each:state() ~= "closing" then leaf.aim(each, opener) end
      each:go("opening", "it was opened")
      piece.set_off(each, opener)
    end
  end
end

---It shuts once nobody is in the way.
---@param door aggro.Actor
function latch.close(door)
  for _, each in ipairs(door.data.leaves or {}) do
    if each:alive() and latch.is_open(each) then each.data.told_to_shut = true end
  end
end

---Keeps it and its partners open a little longer.
---@param door aggro.Actor
function latch.hold(door)
  for _, each in ipairs(door.data.leaves or {}) do
    if each:alive() then each.data.wanted_at = aggro.world.time() end
  end
end

---@param door aggro.Actor
---@return aggro.Actor? # a creature that is near enough to open an `auto` door
function latch.caller(door)
  local auto = door.props.auto
  if not wiring.flag(auto) then return nil end
  for _, actor in ipairs(doorway.visitors(door, type(auto) == "number" and auto or AUTO_REACH)) do
    if actor.props.movement ~= "body" then return actor end
  end
end

---@param door aggro.Actor
---@return boolean # whether anybody is in its doorway, or a partner's
function latch.is_obstructed(door)
  for _, each in ipairs(door.data.leaves or { door }) do
    if each:alive() and doorway.visitors(each, CLEARANCE)[1] then return true end
  end
  return false
end

---@param door aggro.Actor
---@return boolean # whether its time is up, or it has been told to shut
function latch.is_due(door)
  local idle = aggro.world.time() - (door.data.wanted_at or 0)
  if door.data.told_to_shut then return idle >= HELD_SECONDS end
  local seconds = door.props.closes_after
  if seconds == nil then seconds = wiring.flag(door.props.auto) and AUTO_CLOSES_AFTER end
  if not seconds or seconds < 0 or door:state() ~= "open" then return false end
  return door:state_time() >= seconds and idle >= math.max(seconds, HELD_SECONDS)
end

return latch
