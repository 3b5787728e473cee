-- Follows the navmesh, round whatever stands on it, and opens the doors on the way.
local controls = require "pilot.controls"
local inventory = require "pieces.inventory"
local usable = require "pieces.usable"

local way = {}

local PLAN_SECONDS, CORNER, CLEARANCE, LOOK_AHEAD = 0.5, 0.3, 0.15, 1.2
local LOCK_RANGE = 200
local KNEE = vec3(0, 0.9, 0)

---@alias pilot.Way { input: pilot.Input, corners?: vec3[], due?: number, next_use?: number }

---@param player aggro.Actor
---@param goal vec3
---@return vec3[]?
local function path_to(player, goal)
  local size = { radius = player.props.radius, height = player.props.height, opens_doors = true }
  local from, to = aggro.nav.nearest(player, size), aggro.nav.nearest(goal, size)
  return from and to and aggro.nav.path(from, to, size)
end

---@param player aggro.Actor
---@return vec3[]? # up to a locked door that it has the key to
local function path_to_a_lock(player)
  for _, door in ipairs(aggro.world.near(player, LOCK_RANGE, { team = "neutral" })) do
    local props = door.props
    local fits = props.passage == "door" and props.locked and props.key
    for yaw = 0, fits and inventory.has(player, props.key) and 270 or -1, 90 do
      local corners = path_to(player, door:position() + door:forward():rotated(yaw))
      if corners then
        table.insert(corners, door:position())
        return corners
      end
    end
  end
end

---With no path at all, it goes straight.
---@param player aggro.Actor
---@param goal vec3
---@return vec3[]
local function plan(player, goal)
  local corners = path_to(player, goal) or path_to_a_lock(player) or {}
  if not player:platform() then table.remove(corners, 1) end -- a lift is left by the nearest edge
  table.insert(corners, goal)
  return corners
end

---Lamp posts and the like are not part of the navmesh.
---@param player aggro.Actor
---@param heading vec3
---@return vec3
local function swerve(player, heading)
  local from = player:position() + KNEE
  local options = { ignore = player, radius = player.props.radius - CLEARANCE }
  local hit = aggro.physics.raycast(from, from + heading * LOOK_AHEAD, options)
  if not (hit and hit.actor) or hit.actor.props.passage then return heading end
  local is_left = (hit.actor:position() - from):dot(heading:rotated(90)) > 0
  return heading:rotated(is_left and -50 or 50)
end

---Sets the controls for one tick.
---@param route pilot.Way
---@param player aggro.Actor
---@param goal vec3
---@param gait? pilot.Gait
function way.step(route, player, goal, gait)
  local now, feet = aggro.world.time(), player:position()
  if now >= (route.due or now) then
    route.corners, route.due = plan(player, goal), now + PLAN_SECONDS
  end
  local corners = assert(route.corners)
  while corners[2] and (corners[1] - feet):flat():length() < CORNER do
    table.remove(corners, 1)
  end
  local heading = (corners[1] - feet):flat():normalized()
  controls.aim(route.input, player, player:eye() + heading)
  controls.move(route.input, player, swerve(player, heading), gait)
  local thing = usable.facing(player)
  local is_shut = thing and thing.props.passage == "door" and thing:state() == "shut"
  if is_shut and now >= (route.next_use or now) then
    route.input.use, route.next_use = true, now + PLAN_SECONDS
  end
end

return way
