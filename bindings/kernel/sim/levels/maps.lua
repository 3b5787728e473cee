-- Adds a TrenchBroom map to a level. What another game's entities become is decided by the library's
-- `quake` module, before the map's shape is read, since a door's brushes are not the level's.
local classes = require "kernel.sim.levels.classes"
local entities = require "kernel.sim.levels.entities"
local mods = require "kernel.mods.mods"
local modules = require "kernel.mods.modules"
local native = require "kernel.native"
local problems = require "kernel.base.problems"
local siblings = require "kernel.sim.levels.siblings"
local structure = require "kernel.sim.types.structure"
local surveys = require "kernel.sim.levels.surveys"
local types = require "kernel.sim.types.types"

local maps = {}

local TRANSLATOR = "base/scripts/quake/init.lua"
local PIECES = "base/scripts/pieces/init.lua" -- which it builds on, and which a game may lack
local LETTERS = { kept = "K", ["cut out"] = "C", dropped = "D" }

---@param path string
---@param action function
---@return any ...
local function about(path, action, ...)
  local ok, first, second = xpcall(action, native.guard.describe, ...)
  if not ok then problems.raise(problems.about(problems.of(first), path)) end
  return first, second
end

---A wrong value is left for `native.level.mesh` to name.
---@param mesh table
---@return kernel.Site
local function site_of(mesh)
  local scale = type(mesh.scale) == "number" and mesh.scale > 0 and mesh.scale or 1
  return {
    position = native.kind(mesh.position) == "vec3" and mesh.position or native.vec3(),
    yaw = type(mesh.yaw) == "number" and mesh.yaw or 0,
    scale = native.kind(mesh.scale) == "vec3" and mesh.scale or native.vec3(1, 1, 1) * scale,
  }
end

---@param map table a quake.Map
---@return quake.Result
local function translate(map)
  if not modules.definitions.modules[PIECES] then return { spawns = {}, warnings = {} } end
  local order = modules.definitions.type_order
  local known = #order
  local ok, result = native.guard.call(modules.run(mods.named.base, TRANSLATOR).translate, map)
  for i = known + 1, #order do
    structure.complete(order[i])
  end
  if not ok then problems.raise(problems.of(result)) end
  return result
end

---A type that has a model keeps it, unless it asks for its brushes.
---@param draft kernel.Draft
---@param spawn table
---@param brushes? string
---@param mesh table
local function dress(draft, spawn, brushes, mesh)
  local found, type_info = pcall(types.find, draft.mod, spawn.type)
  if not (found and brushes) or spawn.props.model or spawn.props.brushes ~= nil then return end
  local own, scale = type_info.type.props, site_of(mesh).scale
  if own.brushes ~= true and (own.model or own.brushes ~= nil) then return end
  local is_even = scale.x == scale.y and scale.x == scale.z
  spawn.props.brushes = brushes
  spawn.props.tint = spawn.props.tint or mesh.tint
  if is_even and own.scale ~= scale.x then spawn.props.scale = scale.x end
  if own.fit_model or not is_even then spawn.props.fit_model = not is_even end
end

---@param survey kernel.Survey
---@return string
local function fates_of(survey)
  local letters = {}
  for i, entity in ipairs(survey.entities) do
    letters[i] = LETTERS[entity.fate or entity.keys.spawn and "cut out" or "kept"]
  end
  return table.concat(letters)
end

---The entities that name a type of ours. The first node is the map itself.
---@param draft kernel.Draft
---@param nodes kernel.Node[]
---@param survey kernel.Survey
---@param path string
---@return table[] spawns
local function add_nodes(draft, nodes, survey, path)
  local spawns = {}
  for i, entity in ipairs(survey.entities) do
    local node, is_actor = nodes[i + 1], entity.keys.spawn
    if is_actor and entity.box and not node.extras.yaw then
      node.position = entity.box.position
      node.yaw = entity.box.yaw
      node.extras.box = entity.box.size
    end
    if not entity.absent then entities.add(draft, { node }, path) end
    if is_actor and not entity.absent then spawns[i] = draft.spawns[#draft.spawns] end
  end
  return spawns
end

---Notes for `aggro check` each target that names none of the map's entities.
---@param draft kernel.Draft
---@param survey kernel.Survey
---@param path string
local function note_loose_targets(draft, survey, path)
  local names = {}
  for _, entity in ipairs(survey.entities) do
    names[entity.keys.targetname or entity.keys.name or ""] = true
  end
  draft.loose_targets = draft.loose_targets or {}
  for _, entity in ipairs(survey.entities) do
    for _, key in ipairs(entity.keys.spawn and {} or { "target", "killtarget" }) do
      if entity.keys[key] and not names[entity.keys[key]] then
        table.insert(
          draft.loose_targets,
          { entity = entity, key = key, file = path, names = names }
        )
      end
    end
  end
end

---@param draft kernel.Draft
---@param label string
---@param mesh table how it is placed
---@param path string
---@param level table the Lua level that places it, or an empty one
---@return table settings
function maps.add(draft, label, mesh, path, level)
  local file = draft.maps[path] or { survey = about(path, native.map.survey, path) }
  local site = site_of(mesh)
  local map = surveys.place(file.survey, site) --[[@as table]]
  map.classes = classes.of(draft, path, map.keys, level)
  map.skill = level.skill or map.keys.skill
  map.deathmatch = level.deathmatch or level.deathmatch == nil and map.keys.deathmatch
  map.scale = site.scale.y
  map.yaw = site.yaw
  map.siblings = siblings.find(path, map.entities)
  local result = translate(map)
  for _, warning in ipairs(not file.models and result.warnings or {}) do
    native.log(("warning: %s: %s"):format(path, warning))
  end
  file.models = file.models or about(path, native.map.read, path, fates_of(map))
  draft.maps[path] = file
  local nodes, settings = about(path, native.level.mesh, label, mesh, path)
  if #nodes ~= #map.entities + 1 then error(path .. " changed while it was being read", 0) end
  for i, spawn in native.pairs(add_nodes(draft, nodes, map, path)) do
    dress(draft, spawn, file.models[i], mesh)
  end
  for _, made in ipairs(result.spawns) do
    local spawn = { type = made.type, position = made.position, props = made.props, file = path }
    spawn.line = made.line or 1
    spawn.translated = true
    dress(draft, spawn, file.models[made.brushes_of], mesh)
    table.insert(draft.spawns, spawn)
  end
  note_loose_targets(draft, map, path)
  draft.has_exit = draft.has_exit or result.has_exit
  return settings
end

return maps
