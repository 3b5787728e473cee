-- The `aggro` table that each mod gets in the simulation.
local actor_names = require "kernel.sim.types.actor_names"
local actors = require "kernel.sim.actors.actors"
local assets = require "kernel.mods.assets"
local attachments = require "kernel.sim.actors.attachments"
local defining = require "kernel.sim.types.defining"
local filter = require "kernel.mods.filter"
local frontend = require "kernel.api.frontend"
local levels = require "kernel.sim.levels.levels"
local limits = require "kernel.sim.actors.limits"
local listeners = require "kernel.mods.listeners"
local machines = require "kernel.sim.actors.state_machines"
local messages = require "kernel.sim.actors.messages"
local migration = require "kernel.sim.reload.migration"
local mods = require "kernel.mods.mods"
local namespace = require "kernel.base.namespace"
local native = require "kernel.native"
local picture = require "kernel.api.picture"
local plain = require "kernel.base.plain"
local projectiles = require "kernel.sim.actors.projectiles"
local props = require "kernel.sim.types.props"
local sounds = require "kernel.api.sounds"
local starting = require "kernel.api.starting"
local types = require "kernel.sim.types.types"
local validate = require "kernel.base.validate"
require "kernel.sim.actors.waits"

local wrap, wrap_for_play = native.guard.wrap, native.guard.wrap_for_play

---@param mod kernel.Mod
---@return table
local function world_api(mod)
  local world = filter.world_api(mod)
  world.noise = native.world.noise
  world.points = wrap_for_play("world.points", levels.points)
  world.point = wrap_for_play("world.point", levels.point)
  world.level = wrap_for_play("world.level", function()
    return levels.current.name
  end)

  world.named = wrap_for_play("world.named", function(name)
    validate.argument("world.named", 1, "name", name, "string")
    return actor_names.all(name)
  end)

  world.load = wrap_for_play("world.load", function(level)
    if not (mod.driver and type(level) == "table") then
      validate.argument("world.load", 1, "level", level, "string")
    end
    if mod.driver then migration.notice_changes() end
    local data = levels.start_data()
    return levels.load({ mod = mod, source = level, any_path = mod.driver, data = data })
  end)
  starting.add_to_world(world, mod)

  world.restart = wrap_for_play("world.restart", function()
    return levels.load(
      levels.current.request or validate.fail("world.restart: no level has been loaded")
    )
  end)

  world.spawn = wrap_for_play("world.spawn", function(name, position, overrides)
    validate.argument("world.spawn", 1, "type", name, "string")
    validate.argument("world.spawn", 2, "position", position, "vec3")
    validate.optional("world.spawn", 3, "props", overrides, "table")
    if mod.driver and not native.guard.is_in_mod() then migration.notice_changes() end
    return actors.spawn(props.create(types.find(mod, name), overrides, mod), position)
  end)

  return namespace.create("aggro.world", world, {
    data = wrap_for_play("aggro.world.data", function()
      levels.data[mod.name] = levels.data[mod.name] or {}
      return levels.data[mod.name]
    end),
  })
end

---@return table
local function physics_api()
  return namespace.create("aggro.physics", {
    raycast = native.physics.raycast,
    fire = wrap_for_play("physics.fire", function(shot)
      validate.argument("physics.fire", 1, "shot", shot, "table")
      if shot.model ~= nil then
        validate.fields("physics.fire", { model = shot.model }, { model = "string" })
      end
      local owner = shot.model and attachments.owner_of(machines.of[shot.source], shot.model)
      projectiles.fire(shot, owner and assets.model(owner, shot.model))
    end),
    projectiles = wrap_for_play("physics.projectiles", projectiles.find),
  })
end

---Copying a parent takes long enough that a file of many types would seem an endless loop.
---@param mod kernel.Mod
---@param call string
---@return function
local function definer(mod, call)
  return wrap(call, function(name, values)
    limits.spend("types", 1)
    return native.guard.call_untimed(defining.define, mod, call, name, values)
  end)
end

---@param mod kernel.Mod
---@return table
return function(mod)
  local nav = plain.shallow(native.nav)
  nav.random_point = native.random_point_from(mod.stream)
  local api = {
    version = native.version,
    tick_rate = native.tick_rate,
    world = world_api(mod),
    physics = physics_api(),
    nav = namespace.create("aggro.nav", nav),
    view = namespace.create("aggro.view", { send = wrap_for_play("view.send", messages.send) }),
    actor = definer(mod, "aggro.actor"),
    enemy = definer(mod, "aggro.enemy"),
    patch = wrap("aggro.patch", function(name)
      return defining.patch(mod, name)
    end),
    mods = function()
      return plain.copy(mods.catalogue)
    end,
    types = wrap("aggro.types", types.names),
    on = wrap("aggro.on", function(name, handler)
      return listeners.add(mod, name, handler)
    end),
    emit = wrap_for_play("aggro.emit", function(name, data)
      validate.argument("aggro.emit", 1, "name", name, "string")
      validate.optional("aggro.emit", 2, "data", data, "table")
      actors.emit(name, data)
    end),
  }
  picture.add_to_simulation(api)
  frontend.add_to_simulation(api)
  sounds.add_to_simulation(api, mod)
  return namespace.create("aggro", api, {
    storage = wrap_for_play("aggro.storage", function()
      return mod.storage
    end),
  })
end
