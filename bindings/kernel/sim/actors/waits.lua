-- The methods that make a `run` coroutine wait. Each yields for at least one tick.
local actors = require "kernel.sim.actors.actors"
local machines = require "kernel.sim.actors.state_machines"
local native = require "kernel.native"
local pauses = require "kernel.sim.actors.pauses"
local traits = require "kernel.sim.types.traits"
local validate = require "kernel.base.validate"

---@type table<string, fun(machine: kernel.StateMachine, ...: any): any>
local waits = {}

---@param name string
---@return kernel.StateMachine # whose `run` is calling
local function sleeper(name)
  local machine = machines.by_thread[coroutine.running()]
  if not machine then
    validate.fail(
      "actor:%s can be used only in a state's run; elsewhere, use self:after or self:state_time",
      name
    )
  end
  return machine
end

---@param call string
---@param timeout any
---@return number tick
local function deadline(call, timeout)
  if timeout == nil then return math.huge end
  validate.amount(call, 2, "timeout", timeout)
  return native.world.tick() + validate.ticks(timeout)
end

function waits.wait(_, seconds)
  validate.amount("actor:wait", 1, "seconds", seconds)
  sleeper("wait").wake = native.world.tick() + validate.ticks(seconds)
  return pauses.wait()
end

function waits.wait_move(machine)
  sleeper("wait_move").mover = machine.actor
  return pauses.wait_move(machine.actor)
end

function waits.wait_until(machine, test, timeout)
  validate.argument("actor:wait_until", 1, "test", test, "function")
  local last = deadline("actor:wait_until", timeout)
  sleeper("wait_until")
  return pauses.wait_until(machine.actor, test, last)
end

function waits.wait_animation(machine)
  sleeper("wait_animation")
  return pauses.wait_animation(machine.actor, native.turns(machine.actor))
end

function waits.wait_event(_, name, timeout)
  validate.argument("actor:wait_event", 1, "name", name, "string")
  local last, machine = deadline("actor:wait_event", timeout), sleeper("wait_event")
  if (name == "touched" or name == "untouched") and not machine.feels_touch then
    machine.feels_touch = true
    traits.apply(machine)
  end
  if name == "seen" or name == "lost" then native.keep_sightings(machine.actor) end
  machines.ever_awaited[name] = true
  machine.awaited = { name = name, from = native.world.tick() }
  machine.wake = last
  return pauses.wait_event()
end

actors.add_methods(waits)

return waits
