-- Actors, into a save and out of it.
local actors = require "kernel.sim.actors.actors"
local events = require "kernel.sim.actors.events"
local machines = require "kernel.sim.actors.state_machines"
local migration = require "kernel.sim.reload.migration"
local modules = require "kernel.mods.modules"
local native = require "kernel.native"
local plain = require "kernel.base.plain"
local problems = require "kernel.base.problems"
local props = require "kernel.sim.types.props"
local actor_handles = require "kernel.save.actor_handles"
local state_changes = require "kernel.sim.actors.state_changes"
local state_log = require "kernel.sim.actors.state_log"
local traits = require "kernel.sim.types.traits"
local variants = require "kernel.sim.types.variants"

local MOST_ACTORS = 120000

local actor_records = {}

---@return table[]
function actor_records.capture()
  local records, key_sets = {}, {}
  for _, machine in ipairs(machines.list) do
    local actor, defaults = machine.actor, machine.defaults
    if defaults and not key_sets[defaults] then
      key_sets[defaults] = {}
      for key in native.pairs(defaults) do
        if type(key) == "string" or type(key) == "number" then key_sets[defaults][key] = true end
      end
    end
    records[#records + 1] = machine.phase ~= "gone"
        and {
          actor = actor,
          type = machine.type_info.name,
          props = plain.shallow(machine.own),
          model_author = machine.model_author and machine.model_author.name or nil,
          file_authors = variants.author_names(machine),
          data = actor.data,
          defaults = key_sets[defaults],
          state = machine.state_name,
          state_data = actor.state_data,
          since = machine.since,
          history = state_log.list(machine),
          started = machine.phase ~= "new" or nil,
          entered = machine.state and true or nil,
          dying = machine.phase == "dying" or nil,
          dead = machine.phase == "dead" or nil,
          feels_touch = machine.feels_touch or nil,
          body = native.saves.body(actor),
        }
      or nil
  end
  return records
end

---@param record table
---@param load kernel.Load
---@return kernel.PropSet?
---@return string? # why not
local function prop_set_for(record, load)
  local known = type(record.type) == "string" and modules.definitions.types[record.type]
  if not known then return nil, "that type is not defined" end
  local prop_set = props.create(known, nil, known.mod)
  for key, value in next, type(record.props) == "table" and record.props or {} do
    props.set(prop_set, key, value, record.file_authors and load.mods[record.file_authors[key]])
  end
  if not known.type.states[rawget(prop_set.own, "start")] then prop_set.own.start = nil end
  prop_set.model_author = rawget(prop_set.own, "model")
    and (load.mods[record.model_author] or known.mod)
  prop_set.feels_touch = record.feels_touch and true
  return prop_set
end

---Finds which actors can still be made.
---@param load kernel.Load
function actor_records.prepare(load)
  local sound = {}
  local counts = {}
  local reasons = {}
  local room = MOST_ACTORS
  for _, record in ipairs(load.save.actors) do
    local prop_set, problem = nil, "there are too many actors" ---@type kernel.PropSet?, string?
    if room > 0 then
      prop_set, problem = prop_set_for(record, load)
    end
    if prop_set and not (sound[record.type] and next(prop_set.own) == nil) then
      local ok, failure = problems.try(traits.check, prop_set)
      if not ok then
        prop_set, problem = nil, failure.text
      end
      if prop_set and next(prop_set.own) == nil then sound[record.type] = true end
    end
    load.prop_sets[record] = prop_set
    room = room - (prop_set and 1 or 0)
    if not prop_set then
      counts[record.type] = (counts[record.type] or 0) + 1
      reasons[record.type] = problem
      record.tick = load.save.world.tick
      load.removed[record.actor] = record
    end
  end
  for name, count in native.pairs(counts) do
    load.warn(
      "Left out %d of %s: %s. Saves of this level still keep them.",
      count,
      name,
      reasons[name]
    )
  end
end

---@param record table
---@return kernel.Phase
local function phase_of(record)
  if record.dead then return "dead" end
  if record.dying then return "dying" end
  return record.started and "alive" or "new"
end

---@param machine kernel.StateMachine
---@param record table
local function restore_machine(machine, record)
  machine.actor.data = record.data or {}
  machine.actor.state_data = record.state_data or {}
  machine.state_name = record.state
  machine.since = record.since
  for _, change in ipairs(record.history) do
    state_log.add(machine, change.tick, change.from, change.to, change.reason)
  end
  machine.defaults = record.defaults
  local state = record.entered and machine.type_info.type.states[record.state] or nil
  machines.set(machine, phase_of(record), state)
end

---@param load kernel.Load
function actor_records.restore(load)
  actor_handles.hand_over(load, prop_set_for)
  local handles = native.saves.handles()
  for _, record in ipairs(load.save.actors) do
    handles[load.ids[record.actor]] = record.actor
    actors.spawn(load.prop_sets[record], native.saves.expect(record.actor, record.body))
    restore_machine(machines.of[record.actor], record)
  end
  for _, record in ipairs(load.save.actors) do
    local lost = native.saves.set_body(record.actor, record.body)
    if lost then load.warn("The %s of %s is gone.", lost, record.type) end
  end
end

---Follows the scripts as they now are, just as a reload would. This may call handlers.
---@param load kernel.Load
function actor_records.resume(load)
  local listening = {}
  for _, machine in ipairs(plain.shallow(machines.list)) do
    local defined = machine.type_info.type
    if machine.state_name and not defined.states[machine.state_name] then
      load.warn('The state "%s" of %s is gone.', machine.state_name, machine.type_info.name)
    end
    if machine.phase ~= "gone" then migration.catch_up(machine, false) end
    local state = defined.states[machine.state_name]
    if
      machine.actor:alive() and (defined.on.reloaded or state and state.on and state.on.reloaded)
    then
      listening[#listening + 1] = machine.actor
    end
  end
  events.tell_of_reload(listening)
  state_changes.settle()
end

return actor_records
