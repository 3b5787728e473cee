-- The methods that make a `run` coroutine wait. Each yields for at least one tick.
local actors = require "kernel.actors"
local check = require "kernel.check"
local minds = require "kernel.minds"
local native = require "kernel.native"
local pauses = require "kernel.pauses"
local props = require "kernel.props"

---@type table<string, fun(mind: kernel.Mind, ...: any): any>
local waits = {}

---@param name string
---@return kernel.Mind # whose `run` is calling
local function sleeper(name)
  local mind = minds.by_thread[coroutine.running()]
  if not mind then
    check.fail(
      "actor:%s can be used only in a state's run; elsewhere, use self:after or self:state_time",
      name
    )
  end
  return mind
end

---@param call string
---@param timeout any
---@return number tick
local function deadline(call, timeout)
  if timeout == nil then return math.huge end
  check.amount(call, 2, "timeout", timeout)
  return native.world.tick() + check.ticks(timeout)
end

function waits.wait(_, seconds)
  check.amount("actor:wait", 1, "seconds", seconds)
  sleeper("wait").wake = native.world.tick() + check.ticks(seconds)
  return pauses.wait()
end

function waits.wait_move(mind)
  sleeper("wait_move").mover = mind.actor
  return pauses.wait_move(mind.actor)
end

function waits.wait_until(mind, test, timeout)
  check.argument("actor:wait_until", 1, "test", test, "function")
  local last = deadline("actor:wait_until", timeout)
  sleeper("wait_until")
  return pauses.wait_until(mind.actor, test, last)
end

function waits.wait_animation(mind)
  sleeper("wait_animation")
  return pauses.wait_animation(mind.actor, native.turns(mind.actor))
end

function waits.wait_event(_, name, timeout)
  check.argument("actor:wait_event", 1, "name", name, "string")
  local last, mind = deadline("actor:wait_event", timeout), sleeper("wait_event")
  if (name == "touched" or name == "untouched") and not mind.feels_touch then
    mind.feels_touch = true
    props.call(native.traits.apply, mind, mind.actor)
  end
  mind.awaited, mind.wake = { name = name, from = native.world.tick() }, last
  return pauses.wait_event()
end

actors.add_methods(waits)

return waits
