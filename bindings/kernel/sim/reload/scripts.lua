-- Runs every mod's scripts, at the start and again at each reload.
local external = require "kernel.external.external"
local library = require "kernel.mods.library"
local listeners = require "kernel.mods.listeners"
local mods = require "kernel.mods.mods"
local modules = require "kernel.mods.modules"
local native = require "kernel.native"
local plain = require "kernel.base.plain"
local props = require "kernel.sim.types.props"
local structure = require "kernel.sim.types.structure"
local traits = require "kernel.sim.types.traits"
local types = require "kernel.sim.types.types"

local scripts = {}

---@param old? kernel.Definitions
local function run_mods(old)
  local definitions = modules.begin()
  for _, mod in ipairs(mods.list) do
    definitions.waiting = modules.scripts_under(mod.name .. "/scripts/enemies")
    local first = external.real(mod.name .. "/scripts/init.lua")
    if first then table.insert(definitions.waiting, 1, first) end
    if library.is(mod) then definitions.waiting = plain.shallow(library.SCRIPTS) end
    for _, path in ipairs(definitions.waiting) do
      if not modules.attempt(old, mod, path, modules.run, mod, path) then
        for _, type_info in ipairs(plain.shallow(definitions.type_order)) do -- it may be half made
          if type_info.files[1] and not definitions.modules[type_info.files[1]] then
            types.drop(type_info)
          end
        end
      end
    end
    definitions.waiting = nil
  end
end

---@param type_info kernel.Type
local function complete(type_info)
  structure.complete(type_info)
  if not type_info.mod.driver then traits.check_type(type_info) end
end

---@param old? kernel.Definitions
local function complete_types(old)
  for _, type_info in ipairs(plain.shallow(modules.definitions.type_order)) do
    if not modules.attempt(old, type_info.mod, type_info.files[1], complete, type_info) then
      types.drop(type_info)
    end
  end
  modules.definitions.spans[2] = native.age({})
end

function scripts.run()
  run_mods()
  complete_types()
end

---Raises the first error that it meets; `scripts.go_back` must then follow.
---@param old kernel.Definitions
function scripts.run_again(old)
  run_mods(old)
  for path, module in native.pairs(old.modules) do -- those first required by a running function
    local is_due = not modules.definitions.modules[path] and external.real(path) == path
    if is_due then modules.run(module.mod, path) end
  end
  for _, type_info in ipairs(old.type_order) do
    if type_info.mod.driver then
      type_info.parent = type_info.parent and types.find(type_info.mod, type_info.parent.name)
      types.add(type_info)
    end
  end
  complete_types(old)
  listeners.carry_over(old, function(listener)
    return listener.mod.driver -- whose file does not run again
  end)
end

---@param old kernel.Definitions
function scripts.go_back(old)
  modules.definitions = old
  for _, type_info in ipairs(old.type_order) do
    props.follow(type_info)
    if type_info.mod.driver and type_info.parent then
      type_info.parent = old.types[type_info.parent.name]
      pcall(structure.complete, type_info)
    end
  end
end

return scripts
