-- Starting a level for play, with data that outlasts the one before.
local levels = require "kernel.sim.levels.levels"
local listeners = require "kernel.mods.listeners"
local migration = require "kernel.sim.reload.migration"
local native = require "kernel.native"
local start_data = require "kernel.sim.levels.start_data"
local validate = require "kernel.base.validate"

local starting = {}

---@param world table a mod's `aggro.world` in the simulation
---@param mod kernel.Mod
function starting.add_to_world(world, mod)
  world.start = native.guard.wrap_for_play("world.start", function(level, data)
    validate.argument("world.start", 1, "level", level, "string")
    local request = { mod = mod, source = level, any_path = mod.driver, for_play = true }
    request.data = start_data.pack("world.start", data) or levels.start_data()
    if mod.driver then migration.notice_changes() end
    return levels.load(request)
  end)
  world.start_data = native.guard.wrap_for_play("world.start_data", function()
    return start_data.unpack(levels.start_data())
  end)
  world.on_start = native.guard.wrap("world.on_start", function(handler)
    validate.argument("world.on_start", 1, "handler", handler, "function")
    return listeners.add(mod, levels.STARTED, handler)
  end)
end

return starting
