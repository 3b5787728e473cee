-- Spawning, and the methods of an actor that are about its type, states and events.
local check = require "kernel.check"
local delivery = require "kernel.delivery"
local events = require "kernel.events"
local filter = require "kernel.filter"
local history = require "kernel.history"
local marks = require "kernel.marks"
local minds = require "kernel.minds"
local modules = require "kernel.modules"
local native = require "kernel.native"
local props = require "kernel.props"
local read_only = require "kernel.read_only"
local report = require "kernel.report"

local actors = {}

---@type table<string, fun(mind: kernel.Mind, ...: any): any>
local methods = {}

local LARGEST_BROOD = 20000
local broods = native.weak("v") ---@type table<integer, { count: integer }> by handler

---@return { count: integer }?
local function brood_of_caller()
  local handler = native.handler()
  if not handler then return nil end
  local brood = broods[handler] or { count = 0 }
  broods[handler] = brood
  if brood.count < LARGEST_BROOD then return brood end
  local problem = "stopped: this handler had %d spawns in the level; is it a storm?"
  native.halt(problem:format(LARGEST_BROOD))
end

-- A handler that is stopped takes the spawns of its storm with it, which would slow the game.
function report.after_stop()
  local brood = broods[native.handler(true)]
  for _, mind in ipairs(brood and brood.count > LARGEST_BROOD / 20 and minds.list or {}) do
    if mind.brood == brood then minds.remove(mind, true) end
  end
end

---@param dress kernel.Dress
---@param position vec3
---@return aggro.Actor
function actors.spawn(dress, position)
  local mind = dress --[[@as kernel.Mind]]
  local brood = brood_of_caller()
  props.seal(dress)
  mind.actor = props.call(native.traits.spawn, dress, position)
  local ok, problem = pcall(minds.add, mind)
  if not ok then -- there was no memory
    minds.remove(mind, true)
    error(problem, 0)
  end
  if brood then
    mind.brood, brood.count = brood, brood.count + 1
  end
  if marks.on then marks.spawn(mind, position) end
  return mind.actor
end

---@param name string
---@param data? table
---@param sender? aggro.Actor
---@param near aggro.Actor[]
function actors.emit(name, data, sender, near)
  local hearers = {}
  for _, actor in ipairs(near) do
    if actor ~= sender and actor:alive() then hearers[#hearers + 1] = actor end
  end
  events.post({ event = events.create(name, data, sender), to = hearers, emitted = true })
end

function methods.type(mind)
  return mind.record.name
end

function methods.is(mind, name)
  check.argument("actor:is", 1, "type", name, "string")
  local lineage = mind.record.lineage
  if lineage[name] or modules.build.types[name] then return lineage[name] or false end
  return lineage[filter.type_name(modules.calling_mod(), name)] or false
end

function methods.state(mind)
  return mind.name
end

function methods.state_time(mind)
  return (native.world.tick() - mind.since) / 60
end

function methods.history(mind)
  return history.list(mind)
end

function methods.go(mind, name, reason)
  check.argument("actor:go", 1, "state", name, "string")
  check.optional("actor:go", 2, "reason", reason, "string")
  local states = mind.record.type.states
  if not states[name] then
    check.fail("%s has no state %s", mind.record.name:match(":(.*)"), check.unknown(name, states))
  end
  minds.request(mind, name, reason, name ~= mind.name and check.where() or nil)
  minds.settle()
end

function methods.set(mind, key, value)
  check.argument("actor:set", 1, "prop", key, "string")
  local before, author = rawget(mind.own, key), mind.model_author
  props.set(mind, key, read_only.copy(value))
  if not props.RUNTIME[key] or key == "yaw" and native.traits.turn(mind.actor, value) then
    return
  end
  if key == "model" then mind.model_author = value and modules.calling_mod() end
  local ok, problem = pcall(props.call, native.traits.apply, mind, mind.actor, key == "yaw")
  if ok then return end
  mind.own[key], mind.model_author = before, author
  error(problem, 0)
end

function methods.hurt(mind, amount, source, options)
  check.amount("actor:hurt", 1, "amount", amount)
  check.optional("actor:hurt", 2, "source", source, "actor")
  check.optional("actor:hurt", 3, "options", options, "table")
  if options then check.fields("actor:hurt", options, { kind = "string", position = "vec3" }) end
  return delivery.hurt(
    mind.actor,
    amount,
    source,
    options and options.kind,
    options and options.position
  )
end

function methods.remove(mind)
  minds.remove(mind)
  minds.settle()
end

function methods.emit(mind, name, data, radius)
  check.argument("actor:emit", 1, "name", name, "string")
  check.optional("actor:emit", 2, "data", data, "table")
  if radius ~= nil then check.amount("actor:emit", 3, "radius", radius) end
  actors.emit(name, data, mind.actor, radius and native.world.near(mind.actor, radius, true) or {})
end

function methods.send(mind, other, name, data)
  check.argument("actor:send", 1, "actor", other, "actor")
  check.argument("actor:send", 2, "name", name, "string")
  check.optional("actor:send", 3, "data", data, "table")
  if other:alive() then
    events.post({ event = events.create(name, data, mind.actor), to = { other } })
  end
end

function methods.after(mind, seconds, name, data)
  check.amount("actor:after", 1, "seconds", seconds)
  check.argument("actor:after", 2, "name", name, "string")
  check.optional("actor:after", 3, "data", data, "table")
  return events.schedule(
    check.ticks(seconds),
    { event = events.create(name, data, mind.actor), to = { mind.actor } }
  )
end

function methods.cancel(mind, id)
  return events.cancel(mind.actor, id)
end

---Makes each function a method of every actor. It gets the actor's mind in place of the actor.
---@param functions table<string, fun(mind: kernel.Mind, ...: any): any>
function actors.add_methods(functions)
  for name, method in native.pairs(functions) do
    local call = "actor:" .. name
    native.actor_methods[name] = native.wrap(call, function(self, ...)
      return method(minds.of[self] or native.check_self(call, self), ...)
    end)
  end
end

actors.add_methods(methods)

return actors
