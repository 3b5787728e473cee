-- Saving and loading the simulation, between ticks.
local audio = require "kernel.api.audio"
local events = require "kernel.sim.actors.events"
local external = require "kernel.external.external"
local find_unsavable = require "kernel.save.unsavable"
local levels = require "kernel.sim.levels.levels"
local mods = require "kernel.mods.mods"
local native = require "kernel.native"
local plain = require "kernel.base.plain"
local restore = require "kernel.save.restore"
local absent_actors = require "kernel.save.absent_actors"
local actor_records = require "kernel.save.actor_records"
local save_file = require "kernel.save.file"
local actor_handles = require "kernel.save.actor_handles"
local level_record = require "kernel.save.level_record"
local mod_records = require "kernel.save.mod_records"
local save_runs = require "kernel.save.runs.runs"
local without_collecting = require "kernel.save.without_collecting"

local saves = {
  driver = nil, ---@type kernel.Mod? the sim script or spec, whose data is saved as a mod's is
  warnings = {}, ---@type string[] what the last load left out
}

---A level that has been asked for would replace everything on the next tick, so then only it is saved.
---@return table
local function capture()
  events.collect() -- first, so that they are as old as they will be after a load
  local entering = levels.changing()
  local save = { seed = mods.seed, entering = entering and true, world = native.saves.world() }
  save.level, save.spawns = level_record.capture(entering or levels.current)
  save.mods = mod_records.capture(saves.driver, entering and {} or levels.data)
  save.music = audio.music and plain.shallow(audio.music)
  if entering then
    save.world = { last_id = save.world.last_id, input = save.world.input }
    save.actors = {}
    save.events = { queue = {}, timers = {}, last_timer = 0 }
  else
    save.actors = actor_records.capture()
    save.events = events.waiting(true)
    absent_actors.add_to(save)
  end
  return save
end

---@param lenient? boolean
---@return string? bytes
---@return string? reason
local function encode(lenient)
  local save = capture()
  local world = native.saves.pack(save, lenient, actor_handles.remains, function(is_packed, sealed)
    save.read_only = next(sealed) and sealed or nil
    if save.entering then return end
    save.runs = save_runs.capture(is_packed)
    absent_actors.add_runs_to(save.runs)
  end)
  if not world then return nil, find_unsavable(save) end
  local summary = {
    aggro = native.version,
    game = mods.game.name,
    level = save.level and save.level.name,
    tick = save.world.tick or 0,
  }
  return save_file.join(native.saves.pack(summary), world)
end

---@param lenient? boolean leaves out what is not plain data
---@return string? bytes
---@return string? reason
function saves.encode(lenient)
  local ok, bytes, reason = without_collecting(encode, lenient)
  if ok then return bytes, reason end
  return nil, tostring(bytes)
end

---@param bytes string
---@return true?
---@return string? # the reason; or after `true`, any warnings
function saves.restore(bytes)
  local warnings, reason = restore(bytes, saves.driver)
  if not warnings then return nil, reason end
  saves.warnings = warnings
  if not warnings[1] then return true end
  local text = table.concat(warnings, "\n")
  native.log("Warning: " .. text:gsub("\n", "\nWarning: "))
  return true, text
end

---@param path string
---@return true?
---@return string? reason
function saves.write(path)
  local bytes, reason = saves.encode()
  if not bytes then return nil, "cannot save: " .. reason end
  local real, problem = save_file.make_way(path)
  if not real then return nil, problem end
  return native.files.write(real, bytes)
end

---@param path string
---@return true?
---@return string? # as `saves.restore`
function saves.read(path)
  local bytes, said = external.call(save_file.read, path)
  local loaded
  if bytes then
    loaded, said = saves.restore(bytes)
  end
  if not loaded then return nil, ("cannot load %s: %s"):format(path, said) end
  if said then return true, said end
  return true
end

return saves
