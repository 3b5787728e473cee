-- Classes that a level maps to its own types, and monsters that it does not.
local keys = require "quake.translate.keys"

local creatures = {}

local ORIGIN_HEIGHT = 24 -- of a monster, above its feet
local MOST_NAMED = 12

---@param plan quake.Plan
---@param entity kernel.Entity
---@return vec3
local function feet_of(plan, entity)
  local is_monster = entity.class:find("^monster_") and not entity.box
  return entity.position - vec3(0, is_monster and plan:metres(ORIGIN_HEIGHT) or 0, 0)
end

---@param plan quake.Plan
---@param entity kernel.Entity
---@return boolean
local function fires_at_death(plan, entity)
  for _, other in ipairs(plan.named[entity.keys.target] or {}) do
    if other.class ~= "path_corner" then return true end
  end
  return entity.keys.killtarget ~= nil
end

---@param plan quake.Plan
---@param entity kernel.Entity
---@return vec3[]?
local function waypoints_of(plan, entity)
  local points = {}
  for i, corner in ipairs((plan:path(entity))) do
    points[i] = corner.position
  end
  return points[2] and points or nil
end

---A creature or an item knows nothing of wiring, so a `base:watcher` does that for it.
---@param plan quake.Plan
---@param entity kernel.Entity
---@param props table
---@return table? # the watcher's props
local function watch(plan, entity, props)
  props.waypoints = props.waypoints or waypoints_of(plan, entity)
  if not fires_at_death(plan, entity) then return nil end
  props.watcher = plan:label(entity)
  return plan:wire(entity, { name = props.watcher }, keys.message(entity))
end

---@type quake.Translation
function creatures.mapped(plan, entity)
  local class = plan.map.classes[entity.class] --[[@as table]]
  local props = { yaw = entity.yaw, entity = entity.keys }
  for key, value in pairs(class.props) do
    props[key] = value
  end
  local kind = entity.class:match("^%a+")
  local is_watched = kind == "monster" or kind == "item" or kind == "weapon"
  local watcher = is_watched and watch(plan, entity, props)
  if not is_watched then plan:wire(entity, props, nil, true) end
  if entity.box then
    plan:add_brushes(entity, class.type, props)
  else
    plan:add(entity, class.type, props).position = feet_of(plan, entity)
  end
  if watcher then plan:add(entity, "base:watcher", watcher) end
end

---@type quake.Translation
function creatures.absent(plan, entity)
  if plan.map.classes[entity.class] == nil then plan.absent[entity.class] = true end
  if not fires_at_death(plan, entity) then return end
  local props = plan:wire(entity, {}, keys.message(entity))
  plan:add(entity, "base:absent_monster", props).position = feet_of(plan, entity)
end

---@param plan quake.Plan
function creatures.warn_of_absent(plan)
  local names = {}
  for class in pairs(plan.absent) do
    if #names <= MOST_NAMED then names[#names + 1] = #names < MOST_NAMED and class or "..." end
  end
  if not names[1] then return end
  local warning = 'its monsters are left out (%s); give them types with "classes". Whatever a'
    .. " death would set off happens when the player sees where that monster stood"
  table.insert(plan.warnings, warning:format(table.concat(names, ", ")))
end

return creatures
