-- The `trigger_` classes, and traps.
local keys = require "quake.translate.keys"

---@type table<string, quake.Translation>
local triggers = {}

local NO_TOUCH, NO_MESSAGE, PLAYER_ONLY, PUSH_ONCE = 1, 1, 1, 1
local SUPER_SPIKE, LASER = 1, 2
local GRAVITY, QUAKE_GRAVITY = 9.81, 800
local MESSAGE_SOUND = "base:sounds/pieces/message.wav"

---@param plan quake.Plan
---@param entity kernel.Entity
---@param wait number
---@param message? string
---@return table props
local function add_trigger(plan, entity, wait, message)
  local health, once = keys.positive(entity, "health"), wait == math.huge
  local props = {
    once = once,
    wait = not once and wait or nil,
    repeats = (entity.aimed or not once) and 0.1 or nil,
    health = health,
    touch = not (health or keys.flag(entity, NO_TOUCH)),
    direction = entity.aimed and entity.direction or nil,
    sound = (message or keys.positive(entity, "sounds")) and MESSAGE_SOUND or nil,
  }
  return plan:add_volume(entity, "base:trigger_multiple", plan:wire(entity, props, message)).props
end

function triggers.trigger_multiple(plan, entity)
  add_trigger(plan, entity, keys.wait(entity, 0.2), keys.message(entity))
end

function triggers.trigger_once(plan, entity)
  add_trigger(plan, entity, math.huge, keys.message(entity))
end

function triggers.trigger_onlyregistered(plan, entity)
  add_trigger(plan, entity, math.huge)
end

function triggers.trigger_secret(plan, entity)
  local message = keys.message(entity) or "You have found a secret"
  add_trigger(plan, entity, math.huge, message).tags = { "secret" }
end

function triggers.trigger_relay(plan, entity)
  plan:add(entity, "base:relay", plan:wire(entity, {}, keys.message(entity)))
end

function triggers.trigger_counter(plan, entity)
  local props = { count = keys.positive(entity, "count"), quiet = keys.flag(entity, NO_MESSAGE) }
  plan:add(entity, "base:trigger_counter", plan:wire(entity, props, keys.message(entity)))
end

---The player arrives with its feet 3 units above the destination.
function triggers.trigger_teleport(plan, entity)
  local target = entity.keys.target
  local destination = plan:find(target, "info_teleport_destination") or plan:find(target)
  if not destination then return plan:warn(entity, "is left out: its target names nothing") end
  plan:add_volume(entity, "base:trigger_teleport", {
    to = destination.position + vec3(0, plan:metres(3), 0),
    facing = destination.yaw,
    by = keys.flag(entity, PLAYER_ONLY) and "player" or nil,
    touch = entity.keys.targetname == nil,
    message = keys.message(entity),
    removes = entity.keys.killtarget,
  })
end

---Quake III's have a target, which is the top of the arc.
---@param plan quake.Plan
---@param entity kernel.Entity
---@return vec3?
local function push_of(plan, entity)
  local top = plan:find(entity.keys.target)
  local way = top and top.position - entity.position
  if way and way.y > 0 then
    local seconds = math.sqrt(2 * way.y / GRAVITY)
    return way:flat() / seconds + vec3(0, GRAVITY * seconds, 0)
  end
  if not entity.aimed then return nil end
  -- Gravity is weaker here, so a slower throw takes the same path.
  local slower = math.sqrt(GRAVITY / plan:metres(QUAKE_GRAVITY))
  return entity.direction * plan:metres(10 * keys.number(entity, "speed", 1000)) * slower
end

function triggers.trigger_push(plan, entity)
  local props = { push = push_of(plan, entity), once = keys.flag(entity, PUSH_ONCE) }
  if not props.push then
    return plan:warn(entity, "is left out: it has no angle; for east, write 360")
  end
  plan:add_volume(entity, "base:trigger_push", props)
end

function triggers.trigger_hurt(plan, entity)
  local props = { damage = keys.positive(entity, "dmg") or 5, repeats = 1 }
  plan:add_volume(entity, "base:hurt_zone", props)
end

function triggers.trigger_changelevel(plan, entity)
  plan.has_exit = true
  plan:add_volume(entity, "base:trigger_changelevel", { to = plan.map.siblings[entity.keys.map] })
end

---@param plan quake.Plan
---@param entity kernel.Entity
---@param interval? number
local function add_shooter(plan, entity, interval)
  local is_laser = keys.flag(entity, LASER)
  plan:add(entity, "base:trap_shooter", {
    shot = entity.direction * plan:metres(is_laser and 600 or 500),
    damage = is_laser and 15 or keys.flag(entity, SUPER_SPIKE) and 18 or 9,
    interval = interval,
  })
end

function triggers.trap_spikeshooter(plan, entity)
  add_shooter(plan, entity)
end

function triggers.trap_shooter(plan, entity)
  add_shooter(plan, entity, keys.positive(entity, "wait") or 1)
end

return triggers
