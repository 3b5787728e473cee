-- Finds what an actor faces and could use: one with `usable = true` and a `prompt`. It only reads,
-- so the view has it too.
local usable = {}

local REACH = 1.6 -- from the user's body to the thing's
local WIDEST_ANGLE = 60
local SEARCH_RADIUS = 5

---@param thing aggro.Actor
---@return string? # nil if it cannot be used now
function usable.prompt(thing)
  local props = thing.props
  if not props.usable or props.usable == 0 or not thing:alive() then return nil end
  local prompt = props.prompt
  if type(prompt) == "table" then prompt = prompt[thing:state() or ""] end
  if type(prompt) ~= "string" then return nil end
  local enabled = thing.data.enabled
  if enabled == nil then enabled = props.enabled ~= false and props.enabled ~= 0 end
  return enabled and prompt or nil
end

---@param value number
---@param limit number
---@return number
local function clamp(value, limit)
  return math.max(-limit, math.min(limit, value))
end

---@param thing aggro.Actor
---@param point vec3
---@return vec3 # the nearest place in its box, or in the box round its capsule
local function nearest_on(thing, point)
  local props, yaw = thing.props, thing:forward():yaw()
  local half = props.box and props.box / 2 or vec3(props.radius, props.height / 2, props.radius)
  local middle = thing:position() + vec3(0, half.y, 0)
  local offset = (point - middle):rotated(-yaw)
  offset = vec3(clamp(offset.x, half.x), clamp(offset.y, half.y), clamp(offset.z, half.z))
  return middle + offset:rotated(yaw)
end

---@param user aggro.Actor
---@param thing aggro.Actor
---@return number? # lower is better, and nil is out of reach
local function score(user, thing)
  local eye, chest = user:eye(), (user:position() + user:eye() * 3) / 4
  local spot = nearest_on(thing, chest)
  local gap = (spot - chest):length() - user.props.radius
  if gap > (user.props.use_reach or REACH) then return nil end
  local angle = (spot - chest):flat():length() > 0.05 and user:angle_to(spot) or 0
  angle = math.min(angle, user:angle_to(thing))
  if angle > WIDEST_ANGLE then return nil end
  local hit = aggro.physics.raycast(eye, spot, { actors = "obstacles", ignore = { user, thing } })
  if hit and hit.distance < (spot - eye):length() - 0.05 then return nil end
  return gap + angle / 30
end

---@param user aggro.Actor
---@return aggro.Actor? thing
---@return string? prompt
function usable.facing(user)
  local reach = (user.props.use_reach or REACH) + user.props.radius
  -- Only things are looked for further off, since a horde may be all around.
  local things = aggro.world.near(user, reach + SEARCH_RADIUS, { team = "neutral" })
  local close = aggro.world.near(user, reach + 1)
  table.move(close, 1, #close, #things + 1, things)
  -- The middle of a large one may be far away.
  local hit =
    aggro.physics.raycast(user:eye(), user:eye() + user:forward() * reach, { ignore = user })
  things[#things + 1] = hit and hit.actor
  local best, lowest = nil, math.huge
  for _, thing in ipairs(things) do
    local value = thing ~= user and usable.prompt(thing) and score(user, thing)
    if value and value < lowest then
      best, lowest = thing, value
    end
  end
  return best, best and usable.prompt(best)
end

return usable
