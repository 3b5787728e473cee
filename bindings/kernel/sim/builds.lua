-- Runs every mod's scripts, at the start and again at each reload.
local error_log = require "kernel.base.error_log"
local external = require "kernel.external.external"
local listeners = require "kernel.mods.listeners"
local machines = require "kernel.sim.state_machines"
local mods = require "kernel.mods.mods"
local modules = require "kernel.mods.modules"
local native = require "kernel.native"
local plain = require "kernel.base.plain"
local props = require "kernel.sim.props"
local types = require "kernel.sim.types"

local builds = {}

---@param old? kernel.Build
local function run_mods(old)
  local build = modules.begin()
  for _, mod in ipairs(mods.list) do
    build.waiting = modules.scripts_under(mod.name .. "/scripts/enemies")
    local first = external.real(mod.name .. "/scripts/init.lua")
    if first then table.insert(build.waiting, 1, first) end
    for _, path in ipairs(build.waiting) do
      if not modules.attempt(old, mod, path, modules.run, mod, path) then
        for _, record in ipairs(plain.shallow(build.type_order)) do -- it may be half made
          if record.files[1] and not build.modules[record.files[1]] then types.drop(record) end
        end
      end
    end
    build.waiting = nil
  end
end

---@param record kernel.Type
local function settle(record)
  types.settle(record)
  if not record.mod.driver then props.check_type(record) end
end

---@param old? kernel.Build
local function settle_types(old)
  for _, record in ipairs(plain.shallow(modules.build.type_order)) do
    if not modules.attempt(old, record.mod, record.files[1], settle, record) then
      types.drop(record)
    end
  end
  modules.build.spans[2] = native.internals.age({})
end

function builds.first()
  run_mods()
  settle_types()
end

---Raises the first error that it meets; `builds.go_back` must then follow.
---@param old kernel.Build
function builds.again(old)
  run_mods(old)
  for path, module in native.pairs(old.modules) do -- those first required by a running function
    local is_due = not modules.build.modules[path] and external.real(path) == path
    if is_due then modules.run(module.mod, path) end
  end
  for _, record in ipairs(old.type_order) do
    if record.mod.driver then
      record.parent = record.parent and types.find(record.mod, record.parent.name)
      types.add(record)
    end
  end
  settle_types(old)
  listeners.carry_over(old, function(listener)
    return listener.mod.driver -- whose file does not run again
  end)
end

---@param old kernel.Build
function builds.go_back(old)
  modules.build = old
  for _, record in ipairs(old.type_order) do
    props.follow(record)
    if record.mod.driver and record.parent then
      record.parent = old.types[record.parent.name]
      pcall(types.settle, record)
    end
  end
end

---Gives a live actor the data and the state that its type now calls for.
---@param machine kernel.StateMachine
---@param restart boolean
function builds.catch_up(machine, restart)
  for key, value in native.pairs(type(machine.props.data) == "table" and machine.props.data or {}) do
    if
      not (machine.defaults and machine.defaults[key] ~= nil) and machine.actor.data[key] == nil
    then
      rawset(machine.actor.data, key, plain.copy(value))
    end
  end
  machine.defaults = machine.props.data
  local state = machine.name and machine.record.type.states[machine.name]
  if state then
    machine.state, machine.thinking = machine.state and state, machine.thinking and state
    if restart or not machine.thread then machines.restart(machine, 0) end
    machines.post(machine)
  elseif machine.dead then
    machines.remove(machine, true)
  elseif machine.name ~= machine.props.start then
    machine.state, machine.thinking = nil, nil
    machines.restart(machine, math.huge)
    machines.note_change(machine, machine.props.start, "its state is gone")
    if machine.started then machines.enter(machine) end
  end
end

---Puts a live actor under its type as it now is.
---@param machine kernel.StateMachine
---@param restart boolean
function builds.refresh(machine, restart)
  local record = modules.build.types[machine.record.name]
  if machine.thread and machine.record ~= record then
    machine.began_as = machine.began_as or machine.record
  end
  machine.record = record
  props.seal_type(record)
  local ok, problem = pcall(props.call, native.traits.apply, machine, machine.actor)
  if not ok then error_log.error(tostring(problem), ("the props of %s"):format(machine.actor)) end
  builds.catch_up(machine, restart)
end

---A driver may change a type that it holds at any time, so this looks for changes before they could
---matter. It is cheap when there are none.
function builds.notice_changes()
  local changed = {}
  for _, record in ipairs(modules.build.type_order) do
    local now = record.type
    if
      changed[record.parent]
      or record.exposed and not plain.same(record.noted, { now.props, now.states, now.on })
    then
      types.settle(record)
      record.noted, changed[record] = types.outline(record), true
    end
  end
  if not next(changed) then return end
  for _, machine in ipairs(plain.shallow(machines.list)) do
    if changed[machine.record] and not machine.gone then builds.refresh(machine, false) end
  end
end

return builds
