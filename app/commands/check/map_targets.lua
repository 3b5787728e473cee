-- Checks the targets of a Quake map's entities that are no pieces, such as monsters and path corners.
local findings = require "commands.check.findings"
local level_names = require "commands.check.level_names"
local places = require "kernel.base.places"
local validate = require "kernel.base.validate"

local map_targets = {}

-- These are lost with their target. Others only do less, and are warned of.
local NEEDS_TARGET = { trigger_teleport = true, func_train = true }

---@param loose { entity: kernel.Entity, key: string, file: string, names: table<string, true> }[]
---@param known kernel.LevelNames
---@param reported table<string, true>
function map_targets.check(loose, known, reported)
  for _, each in ipairs(loose) do
    local entity, key = each.entity, each.key
    local name = entity.keys[key]
    if not (reported[name] or known.points[name] or level_names.has_actor(known, name)) then
      local text = ('%s: for "%s", no entity is named '):format(entity.class, key)
        .. validate.unknown(name, each.names)
      local is_lost = key == "target" and NEEDS_TARGET[entity.class]
      findings.add(places.at(each.file, entity.line), text, not is_lost)
    end
  end
end

return map_targets
