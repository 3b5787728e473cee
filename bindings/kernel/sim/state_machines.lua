-- Each actor's state machine: its callbacks, its changes of state and its `run` coroutine.
local error_log = require "kernel.base.error_log"
local modules = require "kernel.mods.modules"
local native = require "kernel.native"
local observers = require "kernel.sim.observers"
local plain = require "kernel.base.plain"
local state_log = require "kernel.sim.state_log"
local validate = require "kernel.base.validate"

---@class kernel.StateMachine: kernel.PropSet
---@field actor aggro.Actor
---@field name? string of its state
---@field state? table its state, once entered and until it is left
---@field thinking? table the same, unless it is dying
---@field since integer the tick on which it entered
---@field log string its history, which only that module reads
---@field next? string
---@field reason? string
---@field cause? string a callback's name, or "file:line"
---@field thread? thread
---@field body? function the `run` that `thread` was made from
---@field began_as? kernel.Type its type when `thread` started, if there has been a reload since
---@field wake number the tick on which `thread` runs, or starts
---@field mover? aggro.Actor it sleeps while this one is moving
---@field awaited? { name: string, from: integer, event?: table }
---@field defaults? table the `data` prop that its data was last given
---@field spawn_count? { count: integer } the actors in the level that the same handler spawned
---@field started? boolean
---@field dying? boolean its health is 0, and `died` is on its way
---@field dead? boolean
---@field leaving? boolean
---@field gone? boolean

local LONGEST_CHAIN, NEVER = 16, math.huge
local call, stopped, scheduler = native.guard.call, error_log.stopped, native.scheduler

local machines = {
  list = {}, ---@type kernel.StateMachine[] in spawn order; the gone stay until the next `sweep`
  of = {}, ---@type table<aggro.Actor, kernel.StateMachine>
  current = nil, ---@type kernel.StateMachine? whose turn it is
  by_thread = {}, ---@type table<thread, kernel.StateMachine>
  changing = {}, ---@type kernel.StateMachine[] those who have asked for a change of state
  timed = nil, ---@type kernel.StateMachine? the one that the inspector watches
}

local changing, settling, any_gone = machines.changing, false, false
local chains = {} ---@type table<kernel.StateMachine, integer> changes of state in a row, in this `settle`
-- Each `run` whose closing was stopped. It would take as long again for every actor.
local unclosable = native.weak("k") ---@type table<function, true>
local timed ---@type kernel.StateMachine? as `machines.timed`

---Call it at the start of each tick.
function machines.begin()
  timed = machines.of[observers.begin()]
  machines.timed = timed
end

---Tells the loop in C of a change to `thinking`, `wake` or `mover`.
---@param machine kernel.StateMachine
local function post(machine)
  scheduler.post(
    machine.actor,
    machine.thinking or false,
    machine.name or false,
    machine.wake,
    machine.mover
  )
end

---@param machine kernel.StateMachine
---@param what string
---@return string
local function context(machine, what)
  return ("%s of %s%s"):format(
    what,
    machine.actor,
    machine.name and (', in state "%s"'):format(machine.name) or ""
  )
end

---Asks for a change of state, which waits until no callback is running.
---@param machine kernel.StateMachine
---@param name string
---@param reason? string
---@param cause? string
function machines.request(machine, name, reason, cause)
  if name == machine.name or machine.dying or machine.leaving then return end
  if not machine.next then changing[#changing + 1] = machine end
  machine.next, machine.reason, machine.cause = name, reason, cause
end

---Acts on what a callback gave back.
---@param machine kernel.StateMachine
---@param handler function
---@param what string
---@param ok any
---@param name any or the error
---@param reason any or whether it was stopped
local function conclude(machine, handler, what, ok, name, reason)
  if not ok then
    return error_log.failure(handler, name, reason, context(machine, what), machine.actor)
  end
  if type(name) ~= "string" or machine.gone then return end
  local states = machine.record.type.states
  if states[name] then
    return machines.request(machine, name, type(reason) == "string" and reason or nil, what)
  end
  local problem = ("%s has no state %s"):format(
    machine.record.name:match(":(.*)"),
    validate.unknown(name, states)
  )
  error_log.error(
    validate.at(modules.place_of_word(handler, name), problem),
    context(machine, what)
  )
end

---@param machine kernel.StateMachine
---@param handler? function
---@param what string
---@return any # what it returned, or nil if it failed
function machines.call(machine, handler, what, ...)
  if not handler or stopped[handler] or machine.gone then return nil end
  if machine == timed then observers.start_clock() end
  local ok, name, reason = call(handler, machine.actor, ...)
  if machine == timed then observers.stop_clock(what) end
  conclude(machine, handler, what, ok, name, reason)
  if ok then return name end
end

---Closes the `<close>` variables of a `run` that will not go on.
---@param machine kernel.StateMachine
---@param body function
---@param thread thread
local function close(machine, body, thread)
  if unclosable[body] then return end
  local ok, problem, was_stopped = native.guard.discard(body, thread)
  if ok then return end
  error_log.failure(body, problem, was_stopped, context(machine, "closing the run"), machine.actor)
  unclosable[body] = was_stopped or nil
end

---Closes the `run` coroutine; a new one starts on tick `wake`.
---@param machine kernel.StateMachine
---@param wake number
function machines.restart(machine, wake)
  local body, thread = machine.body, machine.thread
  machine.body, machine.thread, machine.mover, machine.awaited, machine.wake =
    nil, nil, nil, nil, wake
  post(machine)
  if not thread then return end
  machines.by_thread[thread], machine.began_as = nil, nil
  close(machine, body --[[@as function]], thread)
end

---@param machine kernel.StateMachine
---@param tick integer
local function resume(machine, tick)
  local body = machine.state.run
  if not body or stopped[body] then return machines.restart(machine, NEVER) end
  local first = not machine.thread and machine.actor or nil
  if first then
    machine.body, machine.thread = body, coroutine.create(body)
    machines.by_thread[machine.thread] = machine
  end
  machine.wake, machine.mover = tick + 1, nil
  if machine == timed then observers.start_clock() end
  local thread = machine.thread --[[@as thread]]
  local outcome, name, reason = native.guard.run(body, thread, first)
  if machine == timed then observers.stop_clock("run") end
  if outcome == "waiting" and not machine.gone then return post(machine) end
  if outcome ~= "waiting" then conclude(machine, body, "run", outcome, name, reason) end
  if machine.gone then return close(machine, body, thread) end -- it was running when it was removed
  -- One that failed would fail again, so it rests until its state is entered anew or reloaded.
  machines.restart(machine, outcome and tick + 1 or NEVER)
end

---Runs `exit`, if it is in a state.
---@param machine kernel.StateMachine
local function leave(machine)
  local state, was_leaving = machine.state, machine.leaving
  machine.state, machine.thinking, machine.leaving = nil, nil, true
  machines.restart(machine, NEVER)
  if state then machines.call(machine, state.exit, "exit") end
  machine.leaving = was_leaving
end

---@param machine kernel.StateMachine
---@param name? string
---@param reason? string
---@param cause? string
function machines.note_change(machine, name, reason, cause)
  local tick = native.world.tick()
  state_log.add(machine, tick, machine.name, name, reason, cause)
  machine.name, machine.since, machine.actor.state_data = name, tick, {}
  if observers.on then observers.state(machine) end
end

---Runs `enter` and then `run` of the state that it names.
---@param machine kernel.StateMachine
function machines.enter(machine)
  local state = machine.name and machine.record.type.states[machine.name]
  if not state or machine.gone then return end
  machine.state, machine.thinking = state, not machine.dying and state or nil
  post(machine)
  machines.call(machine, state.enter, "enter")
  if machine.thinking and not machine.next then resume(machine, native.world.tick()) end
end

---@param machine kernel.StateMachine
local function change(machine)
  local name, reason, cause = machine.next, machine.reason, machine.cause
  machine.next, machine.reason, machine.cause = nil, nil, nil
  if machine.gone or not name then return end
  chains[machine] = (chains[machine] or 0) + 1
  if chains[machine] > LONGEST_CHAIN then
    local problem = ('%s changed state %d times in a row without waiting; "%s" leads straight to "%s"'):format(
      machine.record.name,
      LONGEST_CHAIN,
      machine.name,
      name
    )
    return error_log.error(validate.at(machine.record.where, problem))
  end
  leave(machine)
  if machine.gone then return end
  machines.note_change(machine, name, reason, cause)
  if machine.started then machines.enter(machine) end
end

---Makes the changes that were asked for, unless a callback is still running.
function machines.settle()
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

---@param machine kernel.StateMachine
function machines.add(machine)
  machine.name, machine.since, machine.log, machine.wake =
    machine.props.start, native.world.tick(), "", NEVER
  machine.actor.data, machine.actor.state_data = plain.copy(machine.props.data) or {}, {}
  machines.of[machine.actor], machine.defaults = machine, machine.props.data
  table.insert(machines.list, machine)
end

---@param machine kernel.StateMachine
---@param quietly? boolean without `exit`
function machines.remove(machine, quietly)
  if not quietly then leave(machine) end
  if machine.thread then machines.restart(machine, NEVER) end
  if machine.gone then return end
  machine.gone, machine.thinking, machine.wake = true, nil, NEVER
  machines.of[machine.actor], any_gone = nil, true
  scheduler.drop(machine.actor)
  if machine.spawn_count then machine.spawn_count.count = machine.spawn_count.count - 1 end
  if observers.on then observers.removal(machine.actor) end
  native.world.remove(machine.actor)
end

function machines.sweep()
  if not any_gone then return end
  local list = {}
  for _, machine in ipairs(machines.list) do
    if machine.gone then
      state_log.clear(machine)
    else
      list[#list + 1] = machine
    end
  end
  machines.list, any_gone = list, false
end

---Runs a loop over actors, and takes it up again after any whose metamethods break it.
---@param culprit fun(): kernel.StateMachine? whose turn it was
---@param loop fun(...: any) it keeps its own place
function machines.persist(culprit, loop, ...)
  repeat
    settling, machines.current = false, nil
    local ok, problem = native.guard.pcall_watched(loop, ...)
    local machine = not ok and culprit()
    if not ok and not machine then error(problem, 0) end
    if machine then
      error_log.error(
        problem,
        context(machine, "a metamethod") .. ", which is taken out of the level"
      )
      machines.remove(machine, true)
    end
  until ok
end

machines.post, machines.conclude, machines.resume = post, conclude, resume

return machines
