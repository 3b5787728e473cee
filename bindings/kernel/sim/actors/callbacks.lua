-- Calls an actor's callbacks and handlers, and acts on what they return.
local error_log = require "kernel.base.error_log"
local machines = require "kernel.sim.actors.state_machines"
local native = require "kernel.native"
local observers = require "kernel.sim.actors.observers"
local problems = require "kernel.base.problems"
local script_files = require "kernel.base.script_files"
local types = require "kernel.sim.types.types"

local callbacks = {}

local call = native.guard.call
local stopped = error_log.stopped

---@param machine kernel.StateMachine
---@param handler function
---@param what string such as "update"
---@param failure any
---@param was_stopped boolean
function callbacks.failed(machine, handler, what, failure, was_stopped)
  error_log.failure(handler, failure, was_stopped, machines.context(machine, what), machine.actor)
end

---A string names the next state.
---@param machine kernel.StateMachine
---@param handler function
---@param what string
---@param name any
---@param reason any
function callbacks.returned(machine, handler, what, name, reason)
  if type(name) ~= "string" or machine.phase == "gone" then return end
  if machine.type_info.type.states[name] then
    return machines.request(machine, name, type(reason) == "string" and reason or nil, what)
  end
  local text = types.no_such_state(machine.type_info, name)
  error_log.error(
    problems.at(script_files.place_of_word(handler, name), text),
    machines.context(machine, what)
  )
end

---@param machine kernel.StateMachine
---@param handler? function
---@param what string
---@return any # what it returned, or nil if it failed
function callbacks.call(machine, handler, what, ...)
  if not handler or stopped[handler] or machine.phase == "gone" then return nil end
  local is_timed = machine == machines.timed
  if is_timed then observers.start_clock() end
  local ok, first, second = call(handler, machine.actor, ...)
  if is_timed then observers.stop_clock(what) end
  if not ok then return callbacks.failed(machine, handler, what, first, second) end
  if first then callbacks.returned(machine, handler, what, first, second) end
  return first
end

return callbacks
