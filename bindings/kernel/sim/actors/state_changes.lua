-- Takes actors into and out of states, and out of the level.
local callbacks = require "kernel.sim.actors.callbacks"
local error_log = require "kernel.base.error_log"
local machines = require "kernel.sim.actors.state_machines"
local native = require "kernel.native"
local observers = require "kernel.sim.actors.observers"
local problems = require "kernel.base.problems"
local runs = require "kernel.sim.actors.runs"
local state_log = require "kernel.sim.actors.state_log"

local state_changes = {}

local LONGEST_CHAIN = 16

local changing = machines.changing
local settling = false
local chains = {} ---@type table<kernel.StateMachine, integer> changes of state in a row, in this `settle`

---Runs `exit`, if it is in a state.
---@param machine kernel.StateMachine
local function leave(machine)
  local state, was_exiting = machine.state, machine.exiting
  machine.exiting = true
  machines.set(machine, machine.phase, nil)
  runs.stop(machine)
  if state then callbacks.call(machine, state.exit, "exit") end
  machine.exiting = was_exiting
end

---Gives it the name of its next state, and logs that. It runs no callback.
---@param machine kernel.StateMachine
---@param name? string
---@param reason? string
---@param cause? kernel.Cause
function state_changes.rename(machine, name, reason, cause)
  local tick = native.world.tick()
  state_log.add(machine, tick, machine.state_name, name, reason, cause)
  machine.state_name = name
  machine.since = tick
  machine.actor.state_data = {}
  if observers.on then observers.state(machine) end
end

---Runs `enter` and then `run` of the state that it names, if any. A new actor comes alive.
---@param machine kernel.StateMachine
function state_changes.enter(machine)
  if machine.phase == "gone" then return end
  local state = machine.state_name and machine.type_info.type.states[machine.state_name]
  machines.set(machine, machine.phase == "new" and "alive" or machine.phase, state)
  if not state then return end
  callbacks.call(machine, state.enter, "enter")
  local has_turns = machine.state and (machine.phase == "alive" or machine.phase == "dead")
  if has_turns and not machine.next then runs.resume(machine, native.world.tick()) end
end

---@param machine kernel.StateMachine
---@param name string
local function report_chain(machine, name)
  local type_info = machine.type_info
  local text = '%s changed state %d times in a row without waiting; "%s" leads straight to "%s"'
  text = text:format(type_info.name, LONGEST_CHAIN, machine.state_name, name)
  error_log.error(problems.at(type_info.where, text))
end

---@param machine kernel.StateMachine
local function change(machine)
  local name = machine.next
  local reason = machine.reason
  local cause = machine.cause
  machine.next, machine.reason, machine.cause = nil, nil, nil
  if machine.phase == "gone" or not name then return end
  chains[machine] = (chains[machine] or 0) + 1
  if chains[machine] > LONGEST_CHAIN then return report_chain(machine, name) end
  leave(machine)
  if machine.phase == "gone" then return end
  state_changes.rename(machine, name, reason, cause)
  if machine.phase ~= "new" then state_changes.enter(machine) end
end

---Makes the changes that were asked for, unless a callback is still running.
function state_changes.settle()
  if not changing[1] or settling or native.guard.is_in_mod() then return end
  settling = true
  local done = 0
  while changing[done + 1] do
    done = done + 1
    change(changing[done])
  end
  for i = #changing, 1, -1 do
    chains[changing[i]] = nil
    changing[i] = nil
  end
  settling = false
end

---Takes it out of the level, without `exit`.
---@param machine kernel.StateMachine
function state_changes.discard(machine)
  if machine.thread then runs.stop(machine) end
  if machine.phase == "gone" then return end
  machines.set(machine, "gone", nil)
  if machine.spawn_count then machine.spawn_count.count = machine.spawn_count.count - 1 end
  if observers.on then observers.removal(machine.actor) end
  native.world.remove(machine.actor)
end

---Runs its `exit`, and takes it out of the level.
---@param machine kernel.StateMachine
function state_changes.remove(machine)
  if machine.phase ~= "gone" then leave(machine) end
  state_changes.discard(machine)
end

---Runs a loop over actors, and takes it up again after any whose metamethods break it.
---@param culprit fun(): kernel.StateMachine? whose turn it was
---@param loop fun(...: any) it keeps its own place
function state_changes.persist(culprit, loop, ...)
  while true do
    settling = false
    machines.current = nil
    local ok, problem = native.guard.pcall_watched(loop, ...)
    if ok then return end
    local machine = culprit()
    if not machine then return problems.raise(problems.of(problem)) end
    local context = machines.context(machine, "a metamethod")
    error_log.error(problem, context .. ", which is taken out of the level")
    state_changes.discard(machine)
  end
end

return state_changes
