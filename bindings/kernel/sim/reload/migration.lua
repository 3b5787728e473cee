-- Brings live actors up to date with their types, after a reload, a load or a driver's patch.
local error_log = require "kernel.base.error_log"
local machines = require "kernel.sim.actors.state_machines"
local modules = require "kernel.mods.modules"
local native = require "kernel.native"
local plain = require "kernel.base.plain"
local problems = require "kernel.base.problems"
local props = require "kernel.sim.types.props"
local runs = require "kernel.sim.actors.runs"
local state_changes = require "kernel.sim.actors.state_changes"
local structure = require "kernel.sim.types.structure"
local traits = require "kernel.sim.types.traits"
local types = require "kernel.sim.types.types"

local migration = {}

---Gives it the keys that the `data` prop has gained.
---@param machine kernel.StateMachine
local function add_new_data(machine)
  local had, data = machine.defaults, machine.props.data
  machine.defaults = data
  if type(data) ~= "table" then return end
  for key, value in native.pairs(data) do
    local is_new = not (had and had[key] ~= nil)
    if is_new and machine.actor.data[key] == nil then
      rawset(machine.actor.data, key, plain.copy(value))
    end
  end
end

---Gives a live actor the data and the state that its type now calls for.
---@param machine kernel.StateMachine
---@param restart boolean
function migration.catch_up(machine, restart)
  add_new_data(machine)
  local state = machine.state_name and machine.type_info.type.states[machine.state_name]
  if state then
    if restart or not machine.thread then
      runs.stop(machine)
      machine.wake = 0
    end
    if machine.phase ~= "gone" then
      machines.set(machine, machine.phase, machine.state and state)
    end
  elseif machine.phase == "dead" then
    state_changes.discard(machine)
  elseif machine.state_name ~= machine.props.start then
    machines.set(machine, machine.phase, nil)
    runs.stop(machine)
    state_changes.rename(machine, machine.props.start, "its state is gone")
    if machine.phase ~= "new" then state_changes.enter(machine) end
  end
end

---Puts a live actor under its type as it now is.
---@param machine kernel.StateMachine
---@param restart boolean
function migration.refresh(machine, restart)
  local type_info = modules.definitions.types[machine.type_info.name]
  if machine.thread and machine.type_info ~= type_info then
    machine.began_as = machine.began_as or machine.type_info
  end
  machine.type_info = type_info
  props.seal_type(type_info)
  local ok, problem = problems.try(traits.apply, machine)
  if not ok then error_log.error(problem, ("the props of %s"):format(machine.actor)) end
  migration.catch_up(machine, restart)
end

---A driver may change a type that it holds at any time, so this looks for changes before they could
---matter. It is cheap when there are none.
function migration.notice_changes()
  local changed = {}
  for _, type_info in ipairs(modules.definitions.type_order) do
    local now = type_info.type
    if
      changed[type_info.parent]
      or type_info.exposed and not plain.same(type_info.noted, { now.props, now.states, now.on })
    then
      structure.complete(type_info)
      type_info.noted = types.snapshot(type_info)
      changed[type_info] = true
    end
  end
  if not next(changed) then return end
  for _, machine in ipairs(plain.shallow(machines.list)) do
    if changed[machine.type_info] and machine.phase ~= "gone" then
      migration.refresh(machine, false)
    end
  end
end

return migration
