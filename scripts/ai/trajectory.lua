-- Following a shot before it is fired, to learn what it would meet.
local trajectory = {}

local PIECE = 0.1 -- seconds, for which an arc is as good as straight
local MOST_PIECES = 50
local FARTHEST = 200 -- metres
local MARGIN = 0.15 -- metres round a walker, who may change its pace
local STRIDES = 4 -- metres from the line, within which a walker may step into it
local STILL = 0.05 -- metres a second

---@class ai.Trajectory
---@field from vec3
---@field velocity vec3
---@field gravity number
---@field seconds number Until it is as far as the point that it was aimed at.

---@param shot ai.Trajectory
---@param seconds number
---@return vec3
local function place_after(shot, seconds)
  return shot.from + shot.velocity * seconds - vec3(0, shot.gravity * seconds * seconds / 2, 0)
end

---@param shot ai.Trajectory
---@param seconds number
---@param ignore aggro.Actor|aggro.Actor[]
---@return aggro.Hit?
---@return number seconds until then, or all that were given
function trajectory.first_hit(shot, seconds, ignore)
  seconds = math.min(seconds, FARTHEST / math.max(shot.velocity:length(), 1))
  local pieces = shot.gravity == 0 and 1 or math.min(math.floor(seconds / PIECE) + 1, MOST_PIECES)
  local from, piece, options = shot.from, seconds / pieces, { ignore = ignore }
  for index = 1, pieces do
    local to = place_after(shot, index * piece)
    local hit = aggro.physics.raycast(from, to, options)
    if hit then return hit, piece * (index - 1 + hit.distance / (to - from):length()) end
    from = to
  end
  return nil, seconds
end

---@param shot ai.Trajectory
---@param seconds number
---@param walker aggro.Actor
---@return boolean
local function meets(shot, seconds, walker)
  local velocity = walker:velocity()
  if velocity:length() < STILL then return false end
  local offset, closing = (walker:position() - shot.from):flat(), (shot.velocity - velocity):flat()
  local time = math.min(offset:dot(closing) / math.max(closing:dot(closing), 1e-6), seconds)
  if time <= 0 then return false end
  local gap, props = place_after(shot, time) - (walker:position() + velocity * time), walker.props
  return gap:flat():length() < props.radius + MARGIN
    and gap.y > -MARGIN
    and gap.y < props.height + MARGIN
end

---Those on the move who will be where the shot is, at some time in its flight.
---@param shot ai.Trajectory
---@param seconds number
---@param filter aggro.Filter
---@return aggro.Actor[]
function trajectory.crossers(shot, seconds, filter)
  local radius, found = shot.velocity:length() * seconds / 2 + STRIDES, {}
  for _, walker in ipairs(aggro.world.near(place_after(shot, seconds / 2), radius, filter)) do
    if meets(shot, seconds, walker) then table.insert(found, walker) end
  end
  return found
end

return trajectory
