-- A reload of the simulation. `prepare_mods` and `prepare` may fail, and touch no actor; `finish`
-- then either undoes them or moves the world over.
local assets = require "kernel.mods.assets"
local error_log = require "kernel.base.error_log"
local events = require "kernel.sim.actors.events"
local level_reload = require "kernel.sim.reload.level_reload"
local levels = require "kernel.sim.levels.levels"
local listeners = require "kernel.mods.listeners"
local machines = require "kernel.sim.actors.state_machines"
local manifests = require "kernel.mods.manifests"
local migration = require "kernel.sim.reload.migration"
local mods = require "kernel.mods.mods"
local modules = require "kernel.mods.modules"
local places = require "kernel.base.places"
local plain = require "kernel.base.plain"
local problems = require "kernel.base.problems"
local script_files = require "kernel.base.script_files"
local scripts = require "kernel.sim.reload.scripts"
local stale_code = require "kernel.sim.reload.stale_code"
local state_changes = require "kernel.sim.actors.state_changes"

local reloading = { count = 0 }

---@class kernel.Reload
---@field old kernel.Definitions
---@field restore_files fun()
---@field restore_mods fun()
---@field level_edit? kernel.LevelEdit

local under_way ---@type kernel.Reload

function reloading.prepare_mods()
  local loaded = {}
  for _, mod in ipairs(mods.list) do
    loaded[mod.folder] = true
  end
  under_way = {
    old = modules.definitions,
    restore_files = script_files.remember(),
    restore_mods = mods.remember(),
  }
  error_log.begin()
  assets.forget()
  for _, candidate in ipairs(manifests.scan()) do
    -- One that was not running cannot hold up the rest, nor can one that gave way to a newer version.
    local problem = manifests.problem_of(candidate)
    local successor = mods.named[candidate.manifest.name]
    if loaded[candidate.path] and not successor then problems.raise(problem) end
    error_log.error(problem)
  end
end

local function prepare()
  scripts.run_again(under_way.old)
  under_way.level_edit = level_reload.prepare()
  local leaving = under_way.level_edit and under_way.level_edit.leaving or {}
  for _, machine in ipairs(machines.list) do
    local type_info = machine.type_info
    if
      not (machine.phase == "gone" or leaving[machine] or modules.definitions.types[type_info.name])
    then
      local problem = "%s is no longer defined, and %s is still in the level; take it out first"
      problems.raise(problems.at(type_info.where, problem:format(type_info.name, machine.actor)))
    end
  end
end

function reloading.prepare()
  local ok, problem = pcall(prepare)
  if not ok then problems.raise(script_files.explain(problems.of(problem))) end
end

---@param stale kernel.Staleness
---@param data any
---@param label string
local function warn_of_old_code(stale, data, label)
  local way, found = stale.in_data(data)
  if not found then return end
  local problem =
    "%s%s still holds this function as it was before the reload; keep only plain data there"
  error_log.error(problems.at(places.of_function(found), problem:format(label, way)))
end

---@param stale kernel.Staleness
local function move_over(stale)
  local living = {}
  for _, machine in ipairs(plain.shallow(machines.list)) do
    if machine.phase ~= "gone" then
      migration.refresh(machine, machine.thread ~= nil and stale.of_type(machine.type_info.name))
    end
    if machine.phase ~= "gone" then
      warn_of_old_code(stale, machine.actor.data, "self.data")
      warn_of_old_code(stale, machine.actor.state_data, "self.state_data")
    end
    if machine.actor:alive() then living[#living + 1] = machine.actor end
  end
  events.tell_of_reload(living)
  for _, mod in ipairs(mods.list) do
    warn_of_old_code(stale, mod.storage, "aggro.storage")
    warn_of_old_code(stale, levels.data[mod.name], "aggro.world.data")
  end
end

---@param refusal? string
function reloading.finish(refusal)
  local reload = under_way
  under_way = nil ---@diagnostic disable-line: cast-local-type
  assets.forget()
  if refusal then
    error_log.rollback()
    reload.restore_files()
    reload.restore_mods()
    scripts.go_back(reload.old)
    return error_log.refusal(refusal)
  end
  error_log.commit()
  reloading.count = reloading.count + 1
  if reload.level_edit then level_reload.clear_away(reload.level_edit) end
  move_over(stale_code.since(reload.old))
  listeners.carry_over(reload.old, function(listener)
    return not listener.mod.driver and machines.by_thread[listener.thread] -- a run that goes on
  end)
  if reload.level_edit then level_reload.place(reload.level_edit) end
  state_changes.settle()
end

return reloading
