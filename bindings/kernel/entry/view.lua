-- The entry points that C calls in the view's state, and the `aggro` table that view scripts get.
local assets = require "kernel.mods.assets"
local audio = require "kernel.api.audio"
local console = require "kernel.view.console"
local defaults = require "kernel.base.defaults"
local error_log = require "kernel.base.error_log"
local filter = require "kernel.mods.filter"
local frontend = require "kernel.api.frontend"
local inspector = require "kernel.view.inspector"
local limits = require "kernel.sim.actors.limits"
local listeners = require "kernel.mods.listeners"
local mods = require "kernel.mods.mods"
local modules = require "kernel.mods.modules"
local namespace = require "kernel.base.namespace"
local native = require "kernel.native"
local notices = require "kernel.view.notices"
local picture = require "kernel.api.picture"
local plain = require "kernel.base.plain"
local problems = require "kernel.base.problems"
local script_files = require "kernel.base.script_files"
local slots = require "kernel.view.slots"
local timeline = require "kernel.view.timeline"
local validate = require "kernel.base.validate"

local ask, wrap, methods = native.ask, native.guard.wrap, native.actor_methods
local entries = plain.shallow(frontend.view_entries)

---@param name string
---@param answer fun(actor: aggro.Actor, ...: any): any
---@return function
local function reader(name, answer)
  return wrap(name, function(actor, ...)
    native.check_self("actor:" .. name, actor)
    return answer(actor, ...)
  end)
end

for _, name in ipairs({ "type", "state", "history", "data", "state_data" }) do
  methods[name] = reader(name, function(actor)
    return ask(name, actor)
  end)
end
methods.data, methods.state_data = { methods.data }, { methods.state_data }

methods.props = {
  reader("props", function(actor)
    local all = ask("type_props", actor)
    for key, value in next, ask("own_props", actor) do
      all[key] = value
    end
    return setmetatable(all, defaults.meta)
  end),
}

methods.state_time = reader("state_time", function(actor)
  return (native.world.tick() - ask("since", actor)) / 60
end)

methods.is = reader("is", function(actor, name)
  validate.argument("actor:is", 1, "type", name, "string")
  return ask("lineage", actor)[mods.qualify(modules.calling_mod(), name)] == true
end)

modules.on_new_env(function(env, mod)
  local world = filter.world_api(mod)
  world.level = function()
    return ask("level")
  end
  local api = {
    version = native.version,
    storage = mod.storage,
    mods = function()
      return ask("mods")
    end,
    world = namespace.create("aggro.world", world, {
      data = function()
        return ask("world_data", mod.name) or {}
      end,
    }),
    physics = namespace.create("aggro.physics", { raycast = native.physics.raycast }),
    log = namespace.create("aggro.log", {
      errors = function()
        return notices.errors()
      end,
    }),
    on = wrap("aggro.on", function(name, handler)
      return listeners.add(mod, name, handler)
    end),
  }
  for _, part in ipairs({ picture, frontend, audio, inspector, slots, timeline }) do
    part.add_to_view(api, mod)
  end
  rawset(env, "aggro", namespace.create("aggro", api))
end)

---@param old? kernel.Definitions
local function run_scripts(old)
  mods.list, mods.named, mods.game = {}, {}, mods.keep(ask("game"))
  for _, info in ipairs(ask("mods")) do
    if info.loaded then
      mods.named[info.name] = mods.keep(info.name)
      table.insert(mods.list, mods.named[info.name])
    end
  end
  assets.forget()
  modules.begin()
  for _, mod in ipairs(mods.list) do
    for _, path in ipairs(modules.scripts_under(mod.name .. "/scripts/view")) do
      modules.attempt(old, mod, path, modules.run, mod, path)
    end
  end
end

entries.open, entries.close = run_scripts, error_log.write_counts

local roll_back ---@type fun()? while a reload is under way

function entries.prepare_reload()
  local old, list, named = modules.definitions, mods.list, mods.named
  local restore_files = script_files.remember()
  error_log.begin()
  function roll_back()
    error_log.rollback()
    restore_files()
    modules.definitions = old
    mods.list, mods.named = list, named
  end
  local ok, problem = pcall(run_scripts, old)
  if not ok then problems.raise(script_files.explain(problems.of(problem))) end
end

---@param refusal? string
function entries.finish_reload(refusal)
  if roll_back and refusal then roll_back() end
  if roll_back and not refusal then error_log.commit() end
  roll_back = nil
end

entries.before_ticks = slots.serve

---@param seconds number since the last frame
function entries.frame(seconds)
  limits.renew(0)
  listeners.call({ name = "frame", dt = seconds })
  timeline.frame()
  notices.draw(seconds)
  if native.dev then console.frame(seconds) end
end

return entries
