-- Each actor's state machine: what the kernel knows of the actor, and what the scheduler is told.
local actor_names = require "kernel.sim.types.actor_names"
local native = require "kernel.native"
local plain = require "kernel.base.plain"
local state_log = require "kernel.sim.actors.state_log"

-- An actor's life goes one way, and may skip phases:
---@alias kernel.Phase
---| "new" # its `spawned` event is on its way, and it has entered no state
---| "alive"
---| "dying" # its health is 0 and `died` is on its way; it keeps its state, but gets no turns
---| "dead"
---| "gone" # it has been removed

---@class kernel.StateMachine: kernel.PropSet
---@field actor aggro.Actor
---@field phase kernel.Phase changed by `machines.set`
---@field state? table once entered and until it is left; changed by `machines.set`
---@field state_name? string
---@field since integer the tick on which it entered
---@field log string its changes of state, which only `state_log` reads
---@field exiting? boolean its state is being left, so it cannot ask for another
---@field next? string the state that it has asked for
---@field reason? string for that
---@field cause? kernel.Cause of that
---@field thread? thread its `run`
---@field body? function the `run` that `thread` was made from
---@field began_as? kernel.Type its type when `thread` started, if there has been a reload since
---@field wake number the tick on which `thread` runs, or starts
---@field mover? aggro.Actor it sleeps while this one is moving
---@field awaited? { name: string, from: integer, event?: table }
---@field defaults? table the `data` prop that its data was last given
---@field spawn_count? { count: integer } the actors in the level that the same handler spawned

local machines = {
  NEVER = math.huge, -- as a `wake`
  list = {}, ---@type kernel.StateMachine[] in spawn order; the gone stay until the next `sweep`
  of = {}, ---@type table<aggro.Actor, kernel.StateMachine>
  count = 0, -- of those in `of`
  counts = {}, ---@type table<string, integer> the same, by type
  ever_awaited = {}, ---@type table<string, true> the events that some `run` has waited for
  by_thread = {}, ---@type table<thread, kernel.StateMachine>
  changing = {}, ---@type kernel.StateMachine[] those who have asked for a change of state
  current = nil, ---@type kernel.StateMachine? whose turn it is
  timed = nil, ---@type kernel.StateMachine? the one that the inspector watches
}

local scheduler = native.scheduler
local changing = machines.changing
local any_gone = false

---Tells the scheduler of a new `wake` or `mover`.
---@param machine kernel.StateMachine
local function post(machine)
  local state = machine.phase ~= "dying" and machine.state or false
  scheduler.post(machine.actor, state, machine.state_name or false, machine.wake, machine.mover)
end
machines.post = post

---@param machine kernel.StateMachine
---@param change integer
local function count(machine, change)
  local name = machine.type_info.name
  local total = (machines.counts[name] or 0) + change
  machines.counts[name] = total > 0 and total or nil
  machines.count = machines.count + change
end

---@param machine kernel.StateMachine
---@param phase kernel.Phase
---@param state? table
function machines.set(machine, phase, state)
  machine.phase = phase
  machine.state = state
  if phase ~= "gone" then return post(machine) end
  -- This needs no memory, since it also undoes a spawn that ran out.
  if machines.of[machine.actor] then count(machine, -1) end
  machines.of[machine.actor] = nil
  actor_names.remove(machine.actor)
  any_gone = true
  scheduler.drop(machine.actor)
end

---Asks for a change of state, which waits until no callback is running.
---@param machine kernel.StateMachine
---@param name string
---@param reason? string
---@param cause? kernel.Cause
function machines.request(machine, name, reason, cause)
  if name == machine.state_name or machine.phase == "dying" or machine.exiting then return end
  if not machine.next then changing[#changing + 1] = machine end
  machine.next = name
  machine.reason = reason
  machine.cause = cause
end

---@param machine kernel.StateMachine with its `actor` and its props
function machines.add(machine)
  machine.phase = "new"
  machine.state_name = machine.props.start
  machine.since = native.world.tick()
  machine.log = ""
  machine.wake = machines.NEVER
  machine.defaults = machine.props.data
  local data = native.new_data()
  machine.actor.data = plain.copy(machine.defaults, nil, data) or data
  machine.actor.state_data = {}
  count(machine, 1)
  machines.of[machine.actor] = machine
  table.insert(machines.list, machine)
  actor_names.set(machine.actor, machine.props.name)
end

---Takes the gone out of `machines.list`.
function machines.sweep()
  if not any_gone then return end
  local list = {}
  for _, machine in ipairs(machines.list) do
    if machine.phase == "gone" then
      state_log.clear(machine)
    else
      list[#list + 1] = machine
    end
  end
  machines.list = list
  any_gone = false
end

---@param machine kernel.StateMachine
---@param what string such as "update"
---@return string # such as 'update of wolves:wolf #4, in state "chase"'
function machines.context(machine, what)
  local state = machine.state_name and (', in state "%s"'):format(machine.state_name) or ""
  return ("%s of %s%s"):format(what, machine.actor, state)
end

return machines
