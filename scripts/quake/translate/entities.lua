-- Chooses which of a map's entities take part, and has each translated.
local Plan = require "quake.translate.plan"
local creatures = require "quake.translate.creatures"
local doors = require "quake.translate.doors"
local items = require "quake.translate.items"
local keys = require "quake.translate.keys"
local movers = require "quake.translate.movers"
local skill = require "quake.translate.skill"
local triggers = require "quake.translate.triggers"

local entities = {}

---@alias quake.Translation fun(plan: quake.Plan, entity: kernel.Entity)

local START_OFF = 1

---@param map quake.Map
---@param entity kernel.Entity
---@return quake.Translation?
local function translation_of(map, entity)
  local class = entity.class
  if map.classes[class] then return creatures.mapped end
  if class:find("^monster_") then return creatures.absent end
  if map.classes[class] == false then return nil end
  return entity.box and movers[class] or triggers[class] or items.translation_of(entity)
end

---@type quake.Translation
local function wall(plan, entity)
  plan:add_solid(entity, "base:func_wall", {})
end

---@type quake.Translation
local function illusion(plan, entity)
  plan:add_brushes(
    entity,
    "base:func_wall",
    { solid = false, blocks_nav = false, blocks_sight = false }
  )
end

---@type quake.Translation
local function switched_light(plan, entity)
  local lamp = assert(entity.lamp)
  plan:add(entity, "base:light", {
    lit = not keys.flag(entity, START_OFF),
    color = lamp.color,
    strength = lamp.strength,
    range = lamp.range * plan.map.scale,
  })
end

---@param map quake.Map
---@return table<string, string>
local function names_aimed_at(map)
  local names = {}
  for _, key in ipairs({ "target", "killtarget" }) do
    for _, entity in ipairs(map.entities) do
      if entity.keys[key] then names[entity.keys[key]] = key end
    end
  end
  return names
end

local SCENERY = { func_wall = wall, func_illusionary = illusion }

---The level's own shape must be the same at every difficulty, so a wall that is not stays out of it.
---@param map quake.Map
---@param entity kernel.Entity
---@param aimed_at table<string, string> `killtarget` or else `target`, by the name that one has
---@return quake.Translation?
local function decide(map, entity, aimed_at)
  local translation, missing = translation_of(map, entity), skill.absences(map, entity)
  local is_scenery = SCENERY[entity.class] and entity.box and map.classes[entity.class] == nil
  if is_scenery and (missing > 0 or aimed_at[entity.keys.targetname] == "killtarget") then
    translation = SCENERY[entity.class]
  end
  if entity.lamp and not translation and aimed_at[entity.keys.targetname] then
    translation = map.classes[entity.class] == nil and switched_light or nil
  end
  if translation then entity.fate = missing == 3 and "dropped" or "cut out" end
  return translation
end

---Quake's maps also aim `target` at path corners and other things that are not actors here.
---@param plan quake.Plan
local function forget_idle_targets(plan)
  local actors = {}
  for _, spawn in ipairs(plan.spawns) do
    actors[spawn.props.name or ""] = true
  end
  for _, entity in ipairs(plan.map.entities) do
    local name = entity.keys.name or entity.keys.targetname
    if name then actors[name] = actors[name] or entity.keys.spawn ~= nil end
  end
  for _, spawn in ipairs(plan.spawns) do
    for _, prop in ipairs({ "target", "removes" }) do
      if actors[spawn.props[prop]] == false then spawn.props[prop] = nil end
    end
  end
end

---@param map quake.Map
---@return quake.Result
function entities.translate(map)
  local plan, playing, aimed_at = Plan.new(map), {}, names_aimed_at(map)
  for _, entity in ipairs(map.entities) do
    local name = entity.keys.targetname
    playing[entity] = not skill.leaves_out(map, entity)
    if name and playing[entity] then
      plan.named[name] = plan.named[name] or {}
      table.insert(plan.named[name], entity)
    end
  end
  for _, entity in ipairs(map.entities) do
    local translation = not entity.keys.spawn and decide(map, entity, aimed_at)
    if translation and playing[entity] then translation(plan, entity) end
  end
  doors.link(plan)
  creatures.warn_of_absent(plan)
  if plan.spawns[1] and map.liquids[1] and map.classes.liquids ~= false then
    local liquids = { type = "base:liquids", props = { liquids = map.liquids } }
    liquids.position = map.liquids[1].bounds.position
    table.insert(plan.spawns, liquids)
  end
  forget_idle_targets(plan)
  return { spawns = plan.spawns, warnings = plan.warnings, has_exit = plan.has_exit }
end

return entities
