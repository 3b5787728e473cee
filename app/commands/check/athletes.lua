-- What a player can get to with one run and jump. Where there is doubt, it can.
local native = require "kernel.native"

---@class kernel.Box
---@field low vec3
---@field high vec3

local athletes = {}

local vec3 = native.vec3
local GRAVITY = 9.81
local USUAL_JUMP_SPEED = 6 -- for a player whose script jumps by a number of its own
-- A navmesh is a little tighter than the level, so the player is taken to be a little smaller.
local SLIM, STOOP = 0.75, 0.1
local KERB = 0.3 -- that it runs over
local INSIDE = 0.35 -- how far past an edge it goes to drop
local SKIN = 0.05
local LONGEST_FLIGHT, FLIGHT_STEP = 8, 0.15 -- seconds

---@param value any
---@return number
local function amount(value)
  return type(value) == "number" and value > 0 and math.min(value, 200) or 0
end

---@param props table the player's
---@param may_jump boolean whether some script pushes an actor
---@param boost number the height of the tallest thing that it could stand on to jump
---@return kernel.Athlete
function athletes.of(props, may_jump, boost)
  local lift = props.jump_speed == nil and may_jump and USUAL_JUMP_SPEED or amount(props.jump_speed)
  return {
    radius = props.radius * SLIM,
    height = math.max(props.height - STOOP, props.height / 2),
    speed = math.max(props.speed, amount(props.run_speed)),
    jump_height = math.max(lift ^ 2 / (2 * GRAVITY), amount(props.jump_height)) + boost,
    jump_distance = amount(props.jump_distance),
  }
end

---@param box kernel.Box
---@param point vec3
---@param inset? number from its sides
---@return vec3
function athletes.nearest_in(box, point, inset)
  local function within(axis, margin)
    local low, high = box.low[axis], box.high[axis]
    margin = math.min(margin or 0, (high - low) / 2)
    return math.max(low + margin, math.min(point[axis], high - margin))
  end
  return vec3(within("x", inset), within("y", 0), within("z", inset))
end

---@param from vec3
---@param to vec3
---@param radius number
---@return boolean
local function is_clear(from, to, radius)
  if (to - from):length() < SKIN then return true end
  local hit = native.physics.raycast(from, to, { actors = "obstacles", radius = radius })
  if hit and hit.distance == 0 and radius > 0 then return is_clear(from, to, 0) end
  return not hit
end

---Up from `from`, across to over `stop`, and then straight to the box.
---@param athlete kernel.Athlete
---@param from vec3
---@param stop vec3
---@param lift number
---@param box kernel.Box
---@return boolean
local function way_is_clear(athlete, from, stop, lift, box)
  local radius, height = athlete.radius, athlete.height
  local waist = vec3(0, lift + height / 2, 0)
  stop = vec3(stop.x, from.y, stop.z)
  for _, level in ipairs({ lift + radius, waist.y, lift + height - radius - KERB }) do
    local up = vec3(0, math.max(level, lift + radius), 0)
    if not is_clear(from + up, stop + up, radius) then return false end
  end
  local last = athletes.nearest_in(box, stop + waist)
  last = last + (stop + waist - last):normalized() * SKIN
  return is_clear(from + vec3(0, KERB, 0), from + waist, 0) and is_clear(stop + waist, last, 0)
end

---@param athlete kernel.Athlete
---@param from vec3 its feet
---@param box kernel.Box
---@param arm? number how far off it can be to work the thing; nil if it must stand on it
---@return boolean
function athletes.can_get(athlete, from, box, arm)
  local target = athletes.nearest_in(box, from)
  local offset, rise = (target - from):flat(), target.y - from.y
  if arm and rise > 0 then rise = math.max(rise - athlete.height - arm, 0) end
  local distance, range = offset:length(), native.reach.range(athlete, rise)
  if range < 0 or distance > range + (arm or 0) + athlete.radius then return false end
  local short = math.max(distance - (arm or 0) - 2 * athlete.radius, 0)
  local stops = { from + offset:normalized() * short, athletes.nearest_in(box, from, INSIDE) }
  for _, lift in ipairs({ KERB, math.max(rise, 0) + SKIN, athlete.jump_height + KERB }) do
    for _, stop in ipairs(stops) do
      if way_is_clear(athlete, from, stop, lift, box) then return true end
    end
  end
  return false
end

---The places that it passes when it is thrown out of a box.
---@param box kernel.Box
---@param velocity vec3
---@return vec3[]
function athletes.flight(box, velocity)
  local middle = (box.low + box.high) / 2
  local at = athletes.nearest_in(box, middle + velocity * LONGEST_FLIGHT, INSIDE)
  local points = { at }
  for _ = 1, math.floor(LONGEST_FLIGHT / FLIGHT_STEP) do
    local hit = native.physics.raycast(at, at + velocity * FLIGHT_STEP, { actors = false })
    if hit then
      at = hit.position + hit.normal * INSIDE
      if hit.normal.y > 0.5 and velocity.y < 0 then break end
      velocity = velocity - hit.normal * velocity:dot(hit.normal)
    else
      at = at + velocity * FLIGHT_STEP
    end
    table.insert(points, at)
    velocity = velocity - vec3(0, GRAVITY * FLIGHT_STEP, 0)
  end
  return points
end

return athletes
