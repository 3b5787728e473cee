-- Slides or swings a door between shut and open.
local doorway = require "pieces.doors.doorway"

local leaf = {}

local FASTEST = 200
local WIDEST_SWING = 175
local LIP = 0.05 -- of a door that slides aside stays in sight
local LEVEL_ONLY = { actors = false }

---@param door aggro.Actor
---@return boolean
function leaf.is_hinged(door)
  return door.props.hinge == "left" or door.props.hinge == "right"
end

---Whether there is wall all along that side of the doorway.
---@param door aggro.Actor
---@param half vec3
---@return boolean
local function can_hide(door, half)
  local middle = door:home() + vec3(0, door.props.box.y / 2, 0)
  local along = half:normalized()
  local far_end, through = middle + half * 2.8, along:rotated(90)
  return aggro.physics.raycast(middle, middle + half + along * 0.3, LEVEL_ONLY) ~= nil
    and aggro.physics.raycast(far_end + through * 1.5, far_end, LEVEL_ONLY) ~= nil
end

---Into the wall beside it, or else the wall above it, or else the floor.
---@param door aggro.Actor
---@return vec3
local function travel_of(door)
  if door.props.slide then return door.props.slide end
  local half, up = doorway.half_width(door), vec3(0, door.props.box.y, 0)
  for _, side in ipairs({ half, -half }) do
    if can_hide(door, side) then return side * 2 - side:normalized() * LIP end
  end
  local under_roof = aggro.physics.raycast(door:home() + up / 2, door:home() + up * 1.2, LEVEL_ONLY)
  return under_roof and up or up * -1.01
end

---@param door aggro.Actor
---@return vec3 # from its middle
local function hinge_of(door)
  return doorway.half_width(door) * (door.props.hinge == "left" and -1 or 1)
end

---Decides which way a shut door will open. A hinged one swings away from whoever opens it.
---@param door aggro.Actor
---@param opener? aggro.Actor
function leaf.aim(door, opener)
  if not leaf.is_hinged(door) then
    door.data.travel, door.data.swing = travel_of(door), nil
    return
  end
  local swing = math.max(-WIDEST_SWING, math.min(door.props.swing, WIDEST_SWING))
  local heads_for = (-hinge_of(door)):rotated(swing > 0 and 90 or -90)
  local hits_opener = opener and heads_for:dot(opener:position() - door:home()) > 0
  door.data.travel, door.data.swing = nil, hits_opener and -swing or swing
end

---It takes `open_time` for the whole way. Its `move_status` then says when it is there.
---@param door aggro.Actor
---@param open boolean
function leaf.move(door, open)
  local data, seconds = door.data, math.max(door.props.open_time, 1 / aggro.tick_rate)
  if data.swing then
    local pivot, speed = door:home() + hinge_of(door), math.abs(data.swing) / seconds
    door:turn_to(door.props.yaw + (open and data.swing or 0), { pivot = pivot, speed = speed })
  else
    local place = open and door:home() + data.travel or door:home()
    door:move_to(place, math.min(data.travel:length() / seconds, FASTEST))
  end
end

return leaf
