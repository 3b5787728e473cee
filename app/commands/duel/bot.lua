-- Runs a player bot. A recording holds the input and not the bot, so the bot must change nothing
-- else: it has globals, modules and random numbers of its own, and only what reads the world.
local error_log = require "kernel.base.error_log"
local external = require "kernel.external.external"
local filter = require "kernel.mods.filter"
local levels = require "kernel.sim.levels.levels"
local mods = require "kernel.mods.mods"
local modules = require "kernel.mods.modules"
local namespace = require "kernel.base.namespace"
local native = require "kernel.native"
local places = require "kernel.base.places"
local plain = require "kernel.base.plain"
local problems = require "kernel.base.problems"
local sandbox = require "kernel.mods.sandbox"
local script_files = require "kernel.base.script_files"
local sides = require "kernel.base.sides"
local validate = require "kernel.base.validate"

---@alias kernel.Think fun(events: table[]): number the ticks until it is next called

local bots = {}

local DEFAULT = "fighter"

local lookup = native.actor_lookup
local methods = lookup.__index
local refusals = setmetatable({}, { __index = methods })
for name, side in native.pairs(sides.listed) do
  local method = side == "simulation" and name:match("^actor:(.*)")
  if method then
    refusals[method] = native.guard.wrap(name, function()
      validate.fail("%s: a bot only reads the world, and acts by aggro.input.set", name)
    end)
  end
end

---@param body function
---@return boolean, any, any # as `native.guard.call` does
local function call_reading(body, ...)
  lookup.__index = refusals
  local ok, result, stopped = native.guard.call(body, ...)
  lookup.__index = methods
  return ok, result, stopped
end

---@param mod kernel.Mod
---@return table
local function make_api(mod)
  local world, nav = filter.world_api(mod), plain.shallow(native.nav)
  world.points = native.guard.wrap_for_play("world.points", levels.points)
  nav.random_point = native.random_point_from(mod.stream)
  return namespace.create("aggro", {
    version = native.version,
    tick_rate = native.tick_rate,
    world = namespace.create("aggro.world", world),
    nav = namespace.create("aggro.nav", nav),
    physics = namespace.create("aggro.physics", { raycast = native.physics.raycast }),
    input = namespace.create("aggro.input", { set = native.set_input }),
  })
end

---@param owner kernel.Mod
---@param stream userdata
---@param random function
---@param loaded table<string, any> by path
---@return fun(name: string): any
local function make_require(owner, stream, random, loaded)
  local mod = setmetatable({ stream = stream, random = random }, { __index = owner })
  return native.guard.wrap("require", function(name)
    validate.argument("require", 1, "name", name, "string")
    local author, rest = mods.split(mod, name)
    local path = mods.named[author]
      and external.real(("%s/scripts/%s.lua"):format(author, (rest:gsub("%.", "/"))))
    if not path then validate.fail('there is no module "%s"', name) end
    if loaded[path] == false then validate.fail("%s requires itself, by way of this file", path) end
    if loaded[path] == nil then
      local own = setmetatable(
        { stream = stream, random = random },
        { __index = mods.named[author] }
      )
      local env = sandbox.create(own)
      env.aggro = make_api(own)
      env.require = make_require(own, stream, random, loaded)
      loaded[path] = false
      loaded[path] = modules.compile(mods.named[author], path, env)() or true
    end
    return loaded[path]
  end)
end

---@param name? string
---@return string # with its mod's
function bots.find(name)
  local known = {}
  for _, mod in ipairs(mods.list) do
    for _, path in ipairs(modules.scripts_under(mod.name .. "/scripts/bots")) do
      known[mod.name .. ":" .. path:match("^[^/]*/[^/]*/[^/]*/(.*)%.")] = true
    end
  end
  local full = mods.qualify(mods.game, name or DEFAULT)
  if known[full] then return full end
  if not name then return bots.find("base:" .. DEFAULT) end
  error(("there is no bot %s in any mod's scripts/bots/"):format(validate.unknown(name, known)), 0)
end

---@param name string as `find` gives it
---@return fun(duel: table): kernel.Think start
function bots.load(name)
  local stream, random = native.stream()
  local module = name:gsub(":", ":bots.", 1)
  local ok, start = call_reading(make_require(mods.game, stream, random, {}), module)
  if not ok then problems.raise(script_files.explain(problems.of(start))) end
  if type(start) ~= "function" then validate.fail("the bot %s must return a function", name) end
  return function(duel)
    native.stream_state(stream, native.hash(mods.seed, ":bot"))
    local started, think = call_reading(start, duel)
    if not started or type(think) ~= "function" then
      local problem =
        problems.at(places.of_function(start), "this must return the function that plays a tick")
      error_log.error(started and problem or think, "the bot")
      think = nil
    end
    return function(events)
      if not think or error_log.stopped[think] then return 1 end
      local fine, answer, stopped = call_reading(think, events)
      if not fine then error_log.failure(think, answer, stopped, "the bot") end
      return type(answer) == "number" and answer > 1 and answer or 1
    end
  end
end

return bots
