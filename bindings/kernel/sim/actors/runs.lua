-- The coroutine of each actor's `run`.
local callbacks = require "kernel.sim.actors.callbacks"
local error_log = require "kernel.base.error_log"
local machines = require "kernel.sim.actors.state_machines"
local native = require "kernel.native"
local observers = require "kernel.sim.actors.observers"

local runs = {}

local NEVER = machines.NEVER
local post = machines.post
local stopped = error_log.stopped

-- Each `run` whose closing was stopped. It would take as long again for every actor.
local unclosable = native.weak("k") ---@type table<function, true>

---Closes the `<close>` variables of a `run` that will not go on.
---@param machine kernel.StateMachine
---@param body function
---@param thread thread
local function close(machine, body, thread)
  if unclosable[body] then return end
  local ok, failure, was_stopped = native.guard.discard(body, thread)
  if ok then return end
  callbacks.failed(machine, body, "closing the run", failure, was_stopped)
  unclosable[body] = was_stopped or nil
end

---Closes the coroutine. The scheduler is not told.
---@param machine kernel.StateMachine
function runs.stop(machine)
  local body, thread = machine.body, machine.thread
  machine.wake = NEVER
  if not thread then return end
  machine.body = nil
  machine.thread = nil
  machine.began_as = nil
  machine.mover = nil
  machine.awaited = nil
  machines.by_thread[thread] = nil
  close(machine, body --[[@as function]], thread)
end

---Closes the coroutine; a new one starts on tick `wake`.
---@param machine kernel.StateMachine
---@param wake number
function runs.restart(machine, wake)
  runs.stop(machine)
  machine.wake = wake
  post(machine)
end

---Starts the `run` of its state, or takes it to its next wait.
---@param machine kernel.StateMachine
---@param tick integer
function runs.resume(machine, tick)
  local body = machine.state.run
  if not body or stopped[body] then return runs.restart(machine, NEVER) end
  local argument = not machine.thread and machine.actor or nil
  if argument then
    machine.body = body
    machine.thread = coroutine.create(body)
    machines.by_thread[machine.thread] = machine
  end
  machine.wake = tick + 1
  machine.mover = nil
  local is_timed = machine == machines.timed
  if is_timed then observers.start_clock() end
  local thread = machine.thread --[[@as thread]]
  local outcome, first, second = native.guard.run(body, thread, argument)
  if is_timed then observers.stop_clock("run") end
  if outcome == "waiting" and machine.phase ~= "gone" then return post(machine) end
  if outcome == "ended" then callbacks.returned(machine, body, "run", first, second) end
  if not outcome then callbacks.failed(machine, body, "run", first, second) end
  -- It was running when it was removed, so it could not be closed then.
  if machine.phase == "gone" then return close(machine, body, thread) end
  -- One that failed would fail again, so it waits until its state is entered anew or reloaded.
  runs.restart(machine, outcome and tick + 1 or NEVER)
end

return runs
