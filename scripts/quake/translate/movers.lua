-- The `func_` classes: brushes that move.
local keys = require "quake.translate.keys"

---@type table<string, quake.Translation>
local movers = {}

local UP = vec3(0, 1, 0)
local START_OPEN, GOLD_KEY, SILVER_KEY, TOGGLE = 1, 8, 16, 32
local OPEN_ONCE, FIRST_LEFT, FIRST_DOWN, ALWAYS_SHOOT = 1, 2, 4, 16
local LOW_TRIGGER = 1
-- How far in from a platform's edge the middle of the player must come, less the player's radius.
local PLAT_MARGIN = 22

---Quake measures it so, even along a diagonal.
---@param entity kernel.Entity
---@param direction vec3
---@return number
local function size_along(entity, direction)
  local size, way = entity.bounds.size, direction:rotated(-entity.bounds.yaw)
  return math.abs(way.x * size.x + way.y * size.y - way.z * size.z)
end

---@param plan quake.Plan
---@param entity kernel.Entity
---@param lip number
---@return vec3
local function travel_of(plan, entity, lip)
  lip = plan:metres(keys.number(entity, "lip", lip))
  return entity.direction * (size_along(entity, entity.direction) - lip)
end

function movers.func_door(plan, entity)
  local key = keys.flag(entity, GOLD_KEY) and "gold_key"
    or keys.flag(entity, SILVER_KEY) and "silver_key"
    or nil
  local props = plan:wire(entity, {
    travel = travel_of(plan, entity, 8),
    speed = plan:speed(entity, 100),
    wait = key and math.huge or keys.wait(entity, 3),
    toggle = keys.flag(entity, TOGGLE),
    damage = keys.positive(entity, "dmg"),
    health = keys.positive(entity, "health"),
    message = keys.message(entity),
    key = key,
    usable = key and true,
  }, nil, true)
  local spawn = plan:add_solid(entity, "base:func_door", props)
  if keys.flag(entity, START_OPEN) then
    spawn.position = spawn.position + props.travel
    props.travel = -props.travel
  end
  table.insert(plan.doors, { entity = entity, props = props })
end

function movers.func_door_secret(plan, entity)
  local ahead = entity.direction
  local first = keys.flag(entity, FIRST_DOWN) and -UP
    or ahead:cross(UP):normalized() * (keys.flag(entity, FIRST_LEFT) and -1 or 1)
  local width = plan:metres(keys.number(entity, "t_width", 0))
  local length = plan:metres(keys.number(entity, "t_length", 0))
  local props = plan:wire(entity, {
    first = first * (width ~= 0 and width or size_along(entity, first)),
    second = ahead * (length ~= 0 and length or size_along(entity, ahead)),
    speed = plan:metres(50),
    wait = keys.flag(entity, OPEN_ONCE) and math.huge or keys.wait(entity, 5),
    damage = keys.positive(entity, "dmg"),
    health = (not entity.keys.targetname or keys.flag(entity, ALWAYS_SHOOT)) and 1 or nil,
    message = keys.message(entity),
  }, nil, true)
  plan:add_solid(entity, "base:func_door_secret", props)
end

function movers.func_button(plan, entity)
  local health = keys.positive(entity, "health")
  local props = {
    travel = travel_of(plan, entity, 4),
    speed = plan:speed(entity, 40),
    wait = keys.wait(entity, 1),
    health = health,
    touch = not health,
    usable = not health,
  }
  plan:add_brushes(entity, "base:func_button", plan:wire(entity, props, keys.message(entity)))
end

---The space over its deck, all the way up, in which a player sets it going.
---@param plan quake.Plan
---@param entity kernel.Entity
---@param drop number
---@param name string
---@return string # its own name
local function add_plat_field(plan, entity, drop, name)
  local size, margin, least = entity.bounds.size, 2 * plan:metres(PLAT_MARGIN), plan:metres(8)
  local height = keys.flag(entity, LOW_TRIGGER) and least or math.max(drop, 0) + least
  local box = vec3(math.max(size.x - margin, least), height, math.max(size.z - margin, least))
  local props = { name = plan:label(entity), target = name, event = "boarded", repeats = 0.1 }
  props.box = box
  props.yaw = entity.bounds.yaw
  plan:add(entity, "base:trigger", props).position = entity.position + UP * (size.y - drop)
  return props.name
end

function movers.func_plat(plan, entity)
  local drop = plan:metres(keys.number(entity, "height", 0))
  if drop == 0 then drop = entity.bounds.size.y - plan:metres(8) end
  local is_named = entity.keys.targetname ~= nil
  local name = entity.keys.targetname or plan:label(entity)
  local top = entity.box.position
  local spawn = plan:add_solid(entity, "base:func_plat", {
    name = name,
    field = add_plat_field(plan, entity, drop, name),
    stops = { top - UP * drop, top },
    speed = plan:speed(entity, 150),
    locked = is_named,
  })
  if not is_named then spawn.position = spawn.props.stops[1] end
end

---A corner of its path is where the least corner of its brushes goes.
function movers.func_train(plan, entity)
  local size, corners, again = entity.bounds.size, plan:path(entity)
  local offset = vec3(size.x / 2, 0, -size.z / 2):rotated(entity.bounds.yaw)
  offset = offset + entity.box.position - entity.position
  local stops = {}
  for i, corner in ipairs(corners) do
    stops[i] = { position = corner.position + offset, wait = keys.wait(corner, 0.1) }
  end
  if not stops[1] then plan:warn(entity, "stays where it is: its target is no path_corner") end
  local spawn = plan:add_solid(entity, "base:func_train", {
    stops = stops,
    again = again,
    speed = plan:speed(entity, 100),
    damage = keys.positive(entity, "dmg"),
    start = entity.keys.targetname and "held" or "waiting",
  })
  spawn.position = stops[1] and stops[1].position or spawn.position
end

return movers
