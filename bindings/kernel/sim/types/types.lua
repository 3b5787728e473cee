-- The types that the scripts have defined, and finding one by its name.
local assets = require "kernel.mods.assets"
local library = require "kernel.mods.library"
local mods = require "kernel.mods.mods"
local modules = require "kernel.mods.modules"
local native = require "kernel.native"
local plain = require "kernel.base.plain"
local validate = require "kernel.base.validate"

---@class kernel.Type
---@field name string
---@field mod kernel.Mod
---@field type { name: string, props: table, states: table, on: table, super?: table } what mods hold
---@field where kernel.Place
---@field files string[] those that define or patch it
---@field authors { mod: kernel.Mod, model: any, where: kernel.Place, before?: table }[] each, and how it found it
---@field lineage table<string, true> its name and its ancestors'
---@field spans integer[] as in the kernel.Definitions that it came from
---@field parent? kernel.Type
---@field inherited? table<string, kernel.Inherited>
---@field feels_touch? boolean
---@field keeps_sightings? boolean even in a crowd
---@field handles table<any, true> the events that it or a state has a handler for; nil until complete
---@field handles_any? boolean it may want others too
---@field exposed? boolean a driver holds it, and may change it at any time
---@field readable? table what its actors' props fall back on, once it has an actor
---@field noted? table what it was like when it was last checked

local types = {
  keep_snapshots = false, -- even of what a type inherits; a patch always keeps one
}

---A parent may be in a file that has yet to run.
---@param mod kernel.Mod
---@param name string
local function run_files_until(mod, name)
  local definitions = modules.definitions
  local ending = "/" .. name:match(":(.*)") .. ".lua"
  for _, likely in ipairs({ true, false }) do
    for _, path in ipairs(definitions.waiting or {}) do
      if definitions.types[name] then return end
      if not definitions.modules[path] and (not likely or path:sub(-#ending) == ending) then
        modules.run(mod, path)
      end
    end
  end
end

---Only while the mods' files run, so that a load defines it too; or for a spec or a sim script.
---@param mod kernel.Mod that asks
---@param name string
local function define_on_demand(mod, name)
  local path = mods.named.base and library.ON_DEMAND[name]
  if not path or modules.definitions.types[name] then return end
  if not (modules.definitions.waiting or mod.driver) then
    validate.fail(
      '"%s" has no model, and is there to be extended: give a type `extends = "%s"`',
      name,
      name
    )
  end
  modules.run(mods.named.base, path)
end

---@param mod kernel.Mod
---@param name string
---@return kernel.Type
function types.find(mod, name)
  local full = mods.qualify(mod, name)
  define_on_demand(mod, full)
  if not modules.definitions.types[full] and mods.split(mod, name) == mod.name then
    run_files_until(mod, full)
  end
  local type_info = modules.definitions.types[full]
  local owner = mods.split(mod, name)
  if
    not type_info
    and modules.definitions.waiting
    and mods.named[owner]
    and not modules.definitions.envs[mods.named[owner]]
  then
    validate.fail('there is no type "%s" yet; add "%s" to the dependencies in mod.lua', name, owner)
  end
  if not type_info then
    local unknown = validate.unknown(name, modules.definitions.types)
    validate.fail("there is no type %s%s", unknown, library.advice(owner))
  end
  return type_info
end

---@param type_info kernel.Type
function types.add(type_info)
  modules.definitions.types[type_info.name] = type_info
  table.insert(modules.definitions.type_order, type_info)
end

---@param type_info kernel.Type
function types.drop(type_info)
  local definitions = modules.definitions
  definitions.types[type_info.name] = nil
  table.insert(definitions.dropped, type_info)
  for i = #definitions.type_order, 1, -1 do
    if definitions.type_order[i] == type_info then table.remove(definitions.type_order, i) end
  end
end

---A copy of all that a mod can change in a type.
---@param type_info kernel.Type
---@return table
function types.snapshot(type_info)
  return plain.copy({
    plain.shallow(type_info.type.props),
    type_info.type.states,
    type_info.type.on,
  })
end

---For a name that the user typed. A bare one may be any mod's, and the last to load has it.
---@param name string
---@return kernel.Type
function types.typed(name)
  local all, owner = modules.definitions.types, mods.split(mods.game, name)
  for i = #mods.list, 1, -1 do
    local type_info = all[mods.qualify(mods.list[i], name)]
    if type_info then return type_info end
  end
  local advice = mods.named[owner] and "" or ("; give the mod %s with --mod"):format(owner)
  error("there is no type " .. validate.unknown(name, all) .. advice, 0)
end

---@param type_info kernel.Type
---@param name string
---@return string # an error's text
function types.no_such_state(type_info, name)
  local unknown = validate.unknown(name, type_info.type.states)
  return ("%s has no state %s"):format(type_info.name:match(":(.*)"), unknown)
end

---@return string[]
function types.names()
  local names = {}
  for name in native.pairs(modules.definitions.types) do
    table.insert(names, name)
  end
  return names
end

---The mod that wrote the type's `model`, to which a bare name belongs.
---@param type_info kernel.Type
---@return kernel.Mod
function types.model_author(type_info)
  for i = #type_info.authors, 1, -1 do
    local author = type_info.authors[i]
    local inherited = type_info.parent and type_info.inherited.props.values.model
    if inherited == type_info.type.props.model then break end
    if author.model ~= type_info.type.props.model or i == 1 then return author.mod end
  end
  return type_info.parent and types.model_author(type_info.parent) or type_info.mod
end

---The latest mod to write the type, or one that it extends, that has an asset of this name.
---@param type_info? kernel.Type
---@param name string
---@return kernel.Mod?
function types.author_with_asset(type_info, name)
  while type_info do
    for i = #type_info.authors, 1, -1 do
      if assets.find(type_info.authors[i].mod, name) then return type_info.authors[i].mod end
    end
    type_info = type_info.parent
  end
end

return types
