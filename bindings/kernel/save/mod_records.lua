-- What each mod keeps in a save, and what it must forget at a load.
local external = require "kernel.external.external"
local levels = require "kernel.sim.levels.levels"
local mods = require "kernel.mods.mods"
local modules = require "kernel.mods.modules"
local native = require "kernel.native"
local plain = require "kernel.base.plain"
local script_files = require "kernel.base.script_files"
local scripts = require "kernel.sim.reload.scripts"

local mod_records = {}

---A spec shares the data of the mod that it is in.
---@param driver? kernel.Mod
---@return table<string, kernel.Mod>
function mod_records.named(driver)
  local named = plain.shallow(mods.named)
  if driver then named[driver.name] = named[driver.name] or driver end
  return named
end

---@param storage? table
---@param world_data? table
---@return boolean
local function has_data(storage, world_data)
  return next(storage or {}) ~= nil or next(world_data or {}) ~= nil
end

---A mod that is off is saved too, if it has any data.
---@param driver? kernel.Mod
---@param world_data table<string, table>
---@return table[]
function mod_records.capture(driver, world_data)
  local records, named = {}, mod_records.named(driver)
  for name, mod in next, mods.ever do
    named[name] = named[name] or has_data(mod.storage, world_data[name]) and mod or nil
  end
  if named.base and mods.is_idle_library(named.base, world_data.base) then named.base = nil end
  for name, mod in native.pairs(named) do
    table.insert(records, {
      name = name,
      version = mod.manifest.version,
      driver = mod.driver,
      random = native.stream_state(mod.stream),
      storage = mod.storage,
      world_data = world_data[name],
    })
  end
  return records
end

---@param load kernel.Load
function mod_records.restore(load)
  for _, named in ipairs({ mods.ever, load.mods }) do
    for name, mod in native.pairs(named) do
      mod.storage = {}
      native.stream_state(mod.stream, native.hash(load.save.seed, name))
    end
  end
  for _, record in ipairs(load.save.mods) do
    local mod = load.mods[record.name]
    if not mod and has_data(record.storage, record.world_data) then
      mod = mods.keep(record.name)
      mod.manifest = { version = record.version }
      load.warn('The mod "%s" is not loaded. Saves keep its data for when it is.', record.name)
    elseif not (mod or record.driver) then
      load.warn('The mod "%s" is not loaded.', record.name)
    end
    if mod then
      native.stream_state(mod.stream, record.random)
      mod.storage = record.storage or {}
      levels.data[mod.name] = record.world_data
    end
  end
end

---@param path string
---@return boolean
local function as_it_ran(path)
  local file = script_files.by_path[path]
  return file ~= nil and file.text == external.read(path)
end

---Running the files again must not bring in edits, which is a reload's job, nor undo a driver's patches.
---@return boolean
local function can_run_again()
  for _, record in ipairs(modules.definitions.type_order) do
    if record.exposed and not record.mod.driver then return false end
  end
  for path in next, modules.definitions.modules do
    if not as_it_ran(path) then return false end
  end
  for _, mod in ipairs(mods.list) do
    local paths = modules.scripts_under(mod.name .. "/scripts/enemies")
    paths[#paths + 1] = external.real(mod.name .. "/scripts/init.lua")
    for _, path in ipairs(paths) do
      if not as_it_ran(path) then return false end
    end
  end
  return true
end

---A new process would have none of what play has left in globals, in locals and with `aggro.on`.
function mod_records.start_afresh()
  local definitions = modules.definitions
  local restore_files = script_files.remember()
  if not can_run_again() or pcall(scripts.run_again, definitions) then return end
  restore_files()
  scripts.go_back(definitions)
end

return mod_records
