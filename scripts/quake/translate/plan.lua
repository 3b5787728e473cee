-- The spawns that a map's entities are becoming, and what the translations of classes share.
local keys = require "quake.translate.keys"

local UNITS = 32
local FASTEST = 100
local SMALLEST, LARGEST = 0.01, 200 -- of a side of an actor's box

---@class quake.Plan
---@field map quake.Map
---@field spawns quake.Spawn[]
---@field warnings string[]
---@field named table<string, kernel.Entity[]> those of this skill, by `targetname`
---@field has_exit? boolean
---@field doors quake.Door[]
---@field absent table<string, true> the classes of monster that have no type
---@field numbers table<kernel.Entity, integer>
---@field labels table<string, integer> how often each has been given
local Plan = {}
Plan.__index = Plan

---@param map quake.Map
---@return quake.Plan
function Plan.new(map)
  local plan = {
    map = map,
    spawns = {},
    warnings = {},
    named = {},
    doors = {},
    absent = {},
    numbers = {},
    labels = {},
  }
  for number, entity in ipairs(map.entities) do
    plan.numbers[entity] = number
  end
  return setmetatable(plan, Plan)
end

---@param units number
---@return number
function Plan:metres(units)
  return units * self.map.scale / UNITS
end

---@param entity kernel.Entity
---@param default number
---@return number
function Plan:speed(entity, default)
  return math.min(self:metres(keys.positive(entity, "speed") or default), FASTEST)
end

---@param entity kernel.Entity
---@param problem string
function Plan:warn(entity, problem)
  table.insert(self.warnings, ("the %s on line %d %s"):format(entity.class, entity.line, problem))
end

---A name for something that the map does not name. It lasts while the entity stays where it is.
---@param entity kernel.Entity
---@return string
function Plan:label(entity)
  local at = entity.position
  local label = ("%s at %.2f %.2f %.2f"):format(entity.class, at.x, at.y, at.z)
  self.labels[label] = (self.labels[label] or 0) + 1
  return self.labels[label] == 1 and label or ("%s #%d"):format(label, self.labels[label])
end

---@param entity kernel.Entity
---@param type_name string
---@param props table
---@return quake.Spawn
function Plan:add(entity, type_name, props)
  props.name = props.name or entity.keys.targetname
  local spawn = { type = type_name, position = entity.position, props = props, line = entity.line }
  table.insert(self.spawns, spawn)
  return spawn
end

---@param size vec3
---@return vec3
local function within_limits(size)
  local function side(length)
    return math.max(SMALLEST, math.min(length, LARGEST))
  end
  return vec3(side(size.x), side(size.y), side(size.z))
end

---An actor that fills the entity's bounds, which is how Quake's triggers work.
---@param entity kernel.Entity
---@param type_name string
---@param props table
---@return quake.Spawn
function Plan:add_volume(entity, type_name, props)
  props.box = entity.bounds and within_limits(entity.bounds.size)
  props.yaw = entity.bounds and entity.bounds.yaw
  if not entity.bounds then props.touch = false end
  return self:add(entity, type_name, props)
end

---An actor that is drawn with the entity's brushes.
---@param entity kernel.Entity
---@param type_name string
---@param props table
---@return quake.Spawn
function Plan:add_brushes(entity, type_name, props)
  local box = assert(entity.box)
  props.box = within_limits(box.size)
  props.yaw = box.yaw
  local spawn = self:add(entity, type_name, props)
  spawn.position = box.position
  spawn.brushes_of = self.numbers[entity]
  return spawn
end

---The same, with a `hull` if one box would be a poor fit.
---@param entity kernel.Entity
---@param type_name string
---@param props table
---@return quake.Spawn
function Plan:add_solid(entity, type_name, props)
  for i, block in ipairs(entity.blocks or {}) do
    local offset = block.position - entity.box.position
    props.hull = props.hull or {}
    props.hull[i] = { offset = offset, box = within_limits(block.size), yaw = block.yaw }
    props.solid = false
    props.blocks_sight = false
  end
  return self:add_brushes(entity, type_name, props)
end

---Gives a piece the entity's `target`, `killtarget`, `message` and `delay`. A piece delays only its
---target, and a door has no `removes`, so the rest may need a relay.
---@param entity kernel.Entity
---@param props table
---@param message? string
---@param by_relay? boolean
---@return table props
function Plan:wire(entity, props, message, by_relay)
  local effects = props
  props.delay = keys.positive(entity, "delay")
  if (message or entity.keys.killtarget) and (by_relay or props.delay) then
    effects = { name = self:label(entity) }
    props.target = effects.name
    self:add(entity, "base:relay", effects)
  end
  effects.target = entity.keys.target
  effects.removes = entity.keys.killtarget
  effects.message = message or effects.message
  return props
end

---@param name? string
---@param class? string
---@return kernel.Entity?
function Plan:find(name, class)
  for _, entity in ipairs(self.named[name] or {}) do
    if not class or entity.class == class then return entity end
  end
end

---Follows each `target` from corner to corner.
---@param entity kernel.Entity
---@return kernel.Entity[] corners
---@return integer? again the one that follows the last
function Plan:path(entity)
  local corners, places = {}, {}
  local corner = self:find(entity.keys.target, "path_corner")
  while corner and not places[corner] do
    corners[#corners + 1] = corner
    places[corner] = #corners
    corner = self:find(corner.keys.target, "path_corner")
  end
  return corners, corner and places[corner]
end

return Plan
