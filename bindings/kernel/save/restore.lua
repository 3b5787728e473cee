-- Loads a save. It first makes everything ready beside the running world, and touches that world only
-- when nothing more can be refused.
local assets = require "kernel.mods.assets"
local audio = require "kernel.api.audio"
local events = require "kernel.sim.actors.events"
local find_unsound = require "kernel.save.shape"
local levels = require "kernel.sim.levels.levels"
local mods = require "kernel.mods.mods"
local modules = require "kernel.mods.modules"
local native = require "kernel.native"
local problems = require "kernel.base.problems"
local read_only = require "kernel.base.read_only"
local absent_actors = require "kernel.save.absent_actors"
local actor_records = require "kernel.save.actor_records"
local save_file = require "kernel.save.file"
local actor_handles = require "kernel.save.actor_handles"
local level_record = require "kernel.save.level_record"
local mod_records = require "kernel.save.mod_records"
local save_runs = require "kernel.save.runs.runs"
local script_files = require "kernel.base.script_files"
local scripts = require "kernel.sim.reload.scripts"
local without_collecting = require "kernel.save.without_collecting"

local MOST_WARNINGS = 20
-- More than entering a level, and making an actor, ever take of Lua's memory.
local LEVEL_BYTES = 16 * 1024 * 1024
local ACTOR_BYTES = 4096
local OUT_OF_MEMORY = "not enough memory" -- as Lua has it

---@class kernel.Load
---@field save table
---@field ids table<aggro.Actor, integer> every handle in the save
---@field removed table<aggro.Actor, table> what is left of those that have no actor
---@field prop_sets table<table, kernel.PropSet> by the record of each actor that can be made
---@field mods table<string, kernel.Mod>
---@field driver? kernel.Mod
---@field level? kernel.Level
---@field unsaved_spawns table[] those of the level that the save is too old to have
---@field warnings string[]
---@field warn fun(format: string, ...: any)

---@param bytes string
---@param driver? kernel.Mod
---@return kernel.Load
local function decode(bytes, driver)
  local summary, world = save_file.split(bytes)
  if not summary then error(world, 0) end
  local resolve, ids = actor_handles.resolver()
  local ok, save, removed = xpcall(native.saves.unpack, native.guard.describe, world, resolve)
  for sealed in next, ok and type(save.read_only) == "table" and save.read_only or {} do
    if type(sealed) == "table" and sealed ~= save.read_only then read_only.seal(sealed) end
  end
  if save == OUT_OF_MEMORY then error(save, 0) end
  local problem = not ok and problems.of(save).text or find_unsound(save, ids)
  if problem then error("it is damaged: " .. problem, 0) end
  local warnings, said = {}, {}
  local function warn(format, ...)
    local line = format:format(...):sub(1, 400):gsub("%c", "?")
    if not said[line] and #warnings < MOST_WARNINGS then table.insert(warnings, line) end
    said[line] = true
  end
  local load =
    { save = save, ids = ids, removed = removed, prop_sets = {}, warnings = warnings, warn = warn }
  load.driver = driver
  load.unsaved_spawns = {}
  load.mods = mod_records.named(driver)
  return load
end

---@param load kernel.Load
local function prepare(load)
  mod_records.start_afresh()
  local ok, level = problems.try(level_record.prepare, load)
  if not ok then error("its level cannot be read: " .. level.text, 0) end
  load.level = level
  actor_records.prepare(load)
  local needed = LEVEL_BYTES
    + ACTOR_BYTES * (#load.save.actors + #level.spawns + #load.unsaved_spawns)
  if native.saves.room() < needed then collectgarbage() end
  if native.saves.room() < needed then error(OUT_OF_MEMORY, 0) end
end

---@param load kernel.Load
local function restore_music(load)
  local music = load.save.music
  local mod = music and load.mods[music.mod]
  if not (mod or audio.music) then return end
  local path = mod
    and not music.name:find("%z")
    and assets.load(mod, music.name, "music", native.audio.load_music)
  local volume = path and music.volume and math.min(math.max(music.volume, 0), 1) or nil
  native.audio.music(path or nil, path and { volume = volume, loop = music.loop } or nil)
  audio.music = path and music or nil
end

---@param load kernel.Load
local function commit(load)
  save_runs.abandon()
  levels.enter_empty(load.level)
  absent_actors.set_aside(load)
  mod_records.restore(load)
  actor_records.restore(load)
  local lost = native.saves.set_world(load.save.world)
  if lost then load.warn("The %s is gone.", lost) end
  events.resume(load.save.events)
  restore_music(load)
  save_runs.restore(load)
  actor_records.resume(load)
  local populated, problem
  if load.save.entering then
    populated, problem = pcall(levels.populate, load.level) -- as it would have been in play
  else
    populated, problem = pcall(level_record.complete, load)
  end
  if not populated then load.warn("%s.", problem) end
end

---@param problem any
---@return string
local function refusal(problem)
  if problem ~= OUT_OF_MEMORY then return tostring(problem) end
  return "there is not enough memory to load it beside the running game"
end

---@param bytes string
---@param driver? kernel.Mod
---@return string[]? warnings
---@return string? reason
return function(bytes, driver)
  local decoded, load = without_collecting(decode, bytes, driver)
  if not decoded then return nil, refusal(load) end
  local definitions = modules.definitions
  local restore_files = script_files.remember()
  local entering = levels.changing()
  local ready, problem = pcall(prepare, load)
  if not ready then
    restore_files()
    scripts.go_back(definitions)
    if entering then pcall(levels.read_again, entering) end -- there is room for one level in waiting
    return nil, refusal(problem)
  end
  local committed, failure = without_collecting(commit, load)
  if not committed then -- half a world is worse than none
    levels.load({ mod = mods.game, source = {} })
    return nil,
      "it failed part of the way through, and the world is now empty: " .. tostring(failure)
  end
  return load.warnings
end
