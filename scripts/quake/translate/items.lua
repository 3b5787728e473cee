-- Keys, health, and any other item that sets something off when it is taken.
local keys = require "quake.translate.keys"

local items = {}

local ROTTEN, MEGA = 1, 2
local ORIGIN_HEIGHT = 24 -- of a key or an artifact, above its underside

local CARRIED = {
  item_key1 = { type = "base:item_key", item = "silver_key", tint = "#c8d4e6" },
  item_key2 = { type = "base:item_key", item = "gold_key" },
  item_sigil = { type = "base:item", item = "rune" },
  item_artifact_envirosuit = { type = "base:item", item = "suit" },
}

---@type quake.Translation
local function carried(plan, entity)
  local kind = CARRIED[entity.class]
  local props = plan:wire(entity, { item = kind.item, tint = kind.tint }, keys.message(entity))
  local spawn = plan:add(entity, kind.type, props)
  spawn.position = spawn.position - vec3(0, plan:metres(ORIGIN_HEIGHT), 0)
end

---Its origin is a corner of its box.
---@type quake.Translation
local function health(plan, entity)
  local heal = keys.flag(entity, ROTTEN) and 15 or keys.flag(entity, MEGA) and 100 or 25
  local props = plan:wire(entity, { heal = heal }, keys.message(entity))
  local spawn = plan:add(entity, "base:item_health", props)
  spawn.position = spawn.position + vec3(1, 0, -1):rotated(plan.map.yaw) * plan:metres(16)
end

---@type quake.Translation
local function token(plan, entity)
  plan:add(entity, "base:item", plan:wire(entity, {}, keys.message(entity)))
end

---@param entity kernel.Entity
---@return quake.Translation?
function items.translation_of(entity)
  if CARRIED[entity.class] then return carried end
  if entity.class == "item_health" then return health end
  local is_item = entity.class:find("^item_") or entity.class:find("^weapon_")
  return is_item and (entity.keys.target or entity.keys.killtarget) and token or nil
end

return items
