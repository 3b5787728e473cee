-- Turns the entities of a Quake map into spawns, as the map is read. The types are defined only when
-- a map has one of their classes.
local quake = {}

---@class quake.Map: kernel.Survey
---@field classes kernel.Classes
---@field skill? any
---@field deathmatch? any
---@field scale number of the mesh that places it
---@field yaw number likewise
---@field siblings table<string, string> the levels beside it

---@class quake.Spawn
---@field type string
---@field position vec3
---@field props table
---@field line? integer
---@field brushes_of? integer the entity whose brushes it is drawn with

---@alias quake.Result { spawns: quake.Spawn[], warnings: string[], has_exit?: boolean }

local PREFIXES = { "^func_", "^trigger_", "^monster_", "^item_", "^weapon_", "^trap_" }

---@param map quake.Map
---@param entity kernel.Entity
---@return boolean
local function may_matter(map, entity)
  if entity.keys.spawn then return false end
  for _, prefix in ipairs(PREFIXES) do
    if entity.class:find(prefix) then return true end
  end
  return map.classes[entity.class] ~= nil
end

---Without `levels`, a mod may mean something of its own by the `spawnflags` of its types.
---@param map quake.Map
local function mark_absent(map)
  for _, entity in ipairs(map.entities) do
    if entity.keys.spawn and entity.keys.spawnflags and require("game.rules").listed then
      entity.absent = require("quake.translate.skill").leaves_out(map, entity)
    end
  end
end

---It sets the `fate` of each entity whose brushes are not to stay in the level.
---@param map quake.Map
---@return quake.Result
function quake.translate(map)
  mark_absent(map)
  for _, entity in ipairs(map.entities) do
    if may_matter(map, entity) then
      local result = require("quake.translate.entities").translate(map)
      if result.spawns[1] then require "quake.types" end
      return result
    end
  end
  return { spawns = {}, warnings = {} }
end

return quake
