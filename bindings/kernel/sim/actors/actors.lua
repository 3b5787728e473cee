-- Spawning, and the methods of an actor that are about its type, states and events.
local audience = require "kernel.sim.actors.audience"
local timers = require "kernel.sim.actors.timers"
local damage = require "kernel.sim.actors.damage"
local defaults = require "kernel.base.defaults"
local delivery = require "kernel.sim.actors.delivery"
local error_log = require "kernel.base.error_log"
local events = require "kernel.sim.actors.events"
local filter = require "kernel.mods.filter"
local machines = require "kernel.sim.actors.state_machines"
local modules = require "kernel.mods.modules"
local native = require "kernel.native"
local observers = require "kernel.sim.actors.observers"
local places = require "kernel.base.places"
local props = require "kernel.sim.types.props"
local read_only = require "kernel.base.read_only"
local state_changes = require "kernel.sim.actors.state_changes"
local state_log = require "kernel.sim.actors.state_log"
local structure = require "kernel.sim.types.structure"
local traits = require "kernel.sim.types.traits"
local types = require "kernel.sim.types.types"
local validate = require "kernel.base.validate"

local actors = {}

---@type table<string, fun(machine: kernel.StateMachine, ...: any): any>
local methods = {}

local LARGEST_SPAWN_COUNT = 20000
local spawn_counts = native.weak("v") ---@type table<integer, { count: integer }> by handler

---@return { count: integer }?
local function spawn_count_of_caller()
  local handler = native.guard.running_handler()
  if not handler then return nil end
  local spawn_count = spawn_counts[handler] or { count = 0 }
  spawn_counts[handler] = spawn_count
  if spawn_count.count < LARGEST_SPAWN_COUNT then return spawn_count end
  local problem = "stopped: this handler had %d spawns in the level; is it a storm?"
  native.guard.halt(problem:format(LARGEST_SPAWN_COUNT))
end

-- A handler that is stopped takes its spawns with it if they are many, since they would slow the game.
error_log.on_stop(function()
  local spawn_count = spawn_counts[native.guard.last_handler()]
  if not spawn_count or spawn_count.count <= LARGEST_SPAWN_COUNT / 20 then return end
  for _, machine in ipairs(machines.list) do
    if machine.spawn_count == spawn_count then state_changes.discard(machine) end
  end
end)

---@param prop_set kernel.PropSet
---@param position vec3
---@return aggro.Actor
function actors.spawn(prop_set, position)
  local machine = prop_set --[[@as kernel.StateMachine]]
  local spawn_count = spawn_count_of_caller()
  local type_info = prop_set.type_info
  if not type_info.handles then structure.complete(type_info) end -- it was defined in play
  props.seal(prop_set)
  machine.actor = traits.spawn(prop_set, position)
  local ok, problem = pcall(machines.add, machine)
  if not ok then -- there was no memory
    state_changes.discard(machine)
    error(problem, 0)
  end
  if spawn_count then
    machine.spawn_count = spawn_count
    spawn_count.count = spawn_count.count + 1
  end
  if observers.on then observers.spawn(machine, position) end
  return machine.actor
end

---@param name string
---@param data? table
---@param sender? aggro.Actor
---@param radius? number as for `audience.of`
function actors.emit(name, data, sender, radius)
  local hearers = audience.of(name, sender, radius)
  events.post({ event = events.create(name, data, sender), to = hearers, emitted = true })
end

function methods.type(machine)
  return machine.type_info.name
end

function methods.is(machine, name)
  validate.argument("actor:is", 1, "type", name, "string")
  local lineage = machine.type_info.lineage
  if lineage[name] or modules.definitions.types[name] then return lineage[name] or false end
  return lineage[filter.type_name(modules.calling_mod(), name)] or false
end

function methods.state(machine)
  return machine.state_name
end

function methods.state_time(machine)
  return (native.world.tick() - machine.since) / native.tick_rate
end

function methods.history(machine)
  return state_log.list(machine)
end

function methods.go(machine, name, reason)
  validate.argument("actor:go", 1, "state", name, "string")
  validate.optional("actor:go", 2, "reason", reason, "string")
  if not machine.type_info.type.states[name] then
    validate.fail("%s", types.no_such_state(machine.type_info, name))
  end
  machines.request(machine, name, reason, name ~= machine.state_name and places.caller() or nil)
  state_changes.settle()
end

function methods.set(machine, key, value)
  validate.argument("actor:set", 1, "prop", key, "string")
  local before, author = rawget(machine.own, key), machine.model_author
  local names_files = key == "animations" or key == "texture"
  machine.actor:wake()
  props.set(machine, key, read_only.copy(value), names_files and modules.calling_mod() or nil)
  if not (defaults.OF_PASSAGES[key] and machine.props.passage) then
    if not defaults.BUILTIN[key] then return end
    if key == "yaw" and native.traits.turn(machine.actor, value) then return end
  end
  if key == "model" then machine.model_author = value and modules.calling_mod() end
  local ok, problem = pcall(traits.apply, machine, key == "yaw")
  if ok then return end
  machine.own[key] = before
  machine.model_author = author
  error(problem, 0)
end

function methods.hurt(machine, amount, source, options)
  validate.amount("actor:hurt", 1, "amount", amount)
  validate.optional("actor:hurt", 2, "source", source, "actor")
  validate.optional("actor:hurt", 3, "options", options, "table")
  return delivery.hurt(damage.event(machine.actor, amount, source, options))
end

function methods.remove(machine)
  state_changes.remove(machine)
  state_changes.settle()
end

function methods.emit(machine, name, data, radius)
  validate.argument("actor:emit", 1, "name", name, "string")
  validate.optional("actor:emit", 2, "data", data, "table")
  if radius ~= nil then validate.amount("actor:emit", 3, "radius", radius) end
  actors.emit(name, data, machine.actor, radius)
end

function methods.send(machine, other, name, data)
  validate.argument("actor:send", 1, "actor", other, "actor")
  validate.argument("actor:send", 2, "name", name, "string")
  validate.optional("actor:send", 3, "data", data, "table")
  if other:alive() then
    events.post({ event = events.create(name, data, machine.actor), to = { other } })
  end
end

function methods.after(machine, seconds, name, data)
  validate.amount("actor:after", 1, "seconds", seconds)
  validate.argument("actor:after", 2, "name", name, "string")
  validate.optional("actor:after", 3, "data", data, "table")
  local event = events.create(name, data, machine.actor)
  return timers.start(validate.ticks(seconds), machine.actor, event)
end

function methods.cancel(machine, id)
  return timers.cancel(machine.actor, id)
end

---Makes each function a method of every actor. It gets the actor's machine in place of the actor.
---@param functions table<string, fun(machine: kernel.StateMachine, ...: any): any>
function actors.add_methods(functions)
  for name, method in native.pairs(functions) do
    local call = "actor:" .. name
    native.actor_methods[name] = native.guard.wrap(call, function(self, ...)
      return method(machines.of[self] or native.check_self(call, self), ...)
    end)
  end
end

actors.add_methods(methods)

return actors
