-- Checks the `target` of each level piece that a script spawns. It could be in any of the levels.
local findings = require "commands.check.findings"
local level_names = require "commands.check.level_names"
local mods = require "kernel.mods.mods"
local modules = require "kernel.mods.modules"
local piece_fields = require "analysis.piece_fields"
local sources = require "commands.check.sources"
local validate = require "kernel.base.validate"
local value_set = require "analysis.value_set"

local spawned_pieces = {}

---@param mod kernel.Mod
---@param names? kernel.ValueSet of types
---@return boolean
local function is_piece(mod, names)
  for _, word in ipairs(value_set.words(names)) do
    local type_info = modules.definitions.types[mods.qualify(mod, word.raw)]
    if type_info and piece_fields.of(type_info) then return true end
  end
  return false
end

---@param word kernel.Value
---@param place kernel.Place
local function check_target(word, place)
  local everywhere = level_names.everywhere()
  for _, name in ipairs(piece_fields.names(word.raw)) do
    if not level_names.has_actor({ actors = everywhere }, name) then
      local problem = 'for "target", no actor is named ' .. validate.unknown(name, everywhere)
      findings.add(word.place or place, problem)
    end
  end
end

function spawned_pieces.run()
  for _, source in ipairs(sources.list) do
    for _, call in ipairs(source.calls) do
      local props = call.name == "aggro.world.spawn" and call.arguments[3]
      if props and is_piece(source.mod, call.arguments[1]) then
        local targets = value_set.index(props, value_set.exactly("target"), call.place)
        for _, word in ipairs(value_set.words(targets)) do
          check_target(word, call.place)
        end
      end
    end
  end
end

return spawned_pieces
