-- Bakes a game's navmeshes and light, so that no player waits for them.
local spawns = require "kernel.sim.levels.spawns"
local assets = require "kernel.mods.assets"
local defaults = require "kernel.base.defaults"
local level_files = require "kernel.mods.level_files"
local level_loader = require "kernel.sim.levels.loader"
local mods = require "kernel.mods.mods"
local modules = require "kernel.mods.modules"
local native = require "kernel.native"
local nav_size = require "kernel.sim.types.nav_size"
local validate = require "kernel.base.validate"

local baking = {}

---@param props table
local function bake_navmesh(props)
  local movement = props.movement or defaults.of(props, "movement")
  if movement == "walk" or movement == "character" then
    native.nav.nearest(native.vec3(), nav_size.of(props))
  end
end

---@param mod kernel.Mod
---@param source string
---@param named table<string, true>
local function bake_level(mod, source, named)
  for _, each in ipairs(mods.list) do
    mods.reseed(each) -- a level that draws random numbers is baked as a new game would make it
  end
  local draft = level_loader.read({ mod = mod, source = source, for_play = true })
  native.level.enter()
  bake_navmesh({})
  for _, spawn in ipairs(draft.spawns) do
    bake_navmesh(spawns.prop_set(draft, spawn).props)
    local owner, bare = mods.split(draft.mod, spawn.type)
    if owner == "base" then named[bare] = true end
  end
  -- Its mod's own types may be spawned there later.
  for _, type_info in ipairs(modules.definitions.type_order) do
    if type_info.name:match("^[^:]*") == draft.mod.name then bake_navmesh(type_info.type.props) end
  end
  validate.must(native.pack.bake_light())
end

---Another game seldom uses the base game's levels, so those are baked only if it starts in one.
---@param shipped kernel.Mod[]
---@param folder string
---@return table<string, true> # the base game's types that the levels spawn, without "base:"
function baking.run(shipped, folder)
  local first, owner = mods.setting("level")
  if not first then validate.fail('%s/mod.lua names no "level" to start in', mods.game.folder) end
  validate.must(native.pack.collect(folder))
  local named = {}
  bake_level(owner, first --[[@as string]], named)
  for _, name in ipairs(mods.game.manifest.levels or {}) do
    if mods.split(mods.game, name) == "base" then bake_level(mods.game, name, named) end
  end
  for _, mod in ipairs(shipped) do
    local wanted = mod.name ~= "base" or mod == mods.game
    for _, path in ipairs(wanted and assets.under(mod.name .. "/assets/levels") or {}) do
      if level_files.ENDINGS[path:lower():match("%.(%w+)$")] then
        bake_level(mod, path:match("^.-/assets/(.*)"), named)
      end
    end
  end
  validate.must(native.pack.collect())
  return named
end

return baking
