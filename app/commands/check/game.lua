-- Checks the levels and music that a game's manifest names, and the levels that exits lead to.
local assets = require "kernel.mods.assets"
local file_checks = require "commands.check.files"
local findings = require "commands.check.findings"
local locations = require "commands.check.locations"
local mods = require "kernel.mods.mods"
local native = require "kernel.native"
local places = require "kernel.base.places"

local game_checks = {}

---@param mod kernel.Mod
---@param name string
---@return kernel.Place
local function place_of(mod, name)
  local whole = places.at(mod.name .. "/mod.lua")
  return locations.find(whole, name, name) or whole
end

---@param mod kernel.Mod
---@param name string
---@param place? kernel.Place if not in its manifest
local function check_level(mod, name, place)
  file_checks.level(mod, { id = 0, raw = name, place = place or place_of(mod, name) })
end

---@param placed kernel.Placed[]
local function check_exits(placed)
  for _, spawn in ipairs(placed) do
    local to = spawn.prop_set.type_info.lineage["base:exit"] and spawn.prop_set.props.to
    local mod = mods.named[spawn.place.file:match("^[^/]*")]
    if to and mod then check_level(mod, tostring(to), spawn.place) end
  end
end

---@param placed kernel.Placed[]
function game_checks.run(placed)
  check_exits(placed)
  for _, mod in native.pairs(findings.checked) do
    local manifest = mod.manifest.levels and mod.manifest or {}
    for _, name in ipairs(manifest.levels or {}) do
      check_level(mod, name)
    end
    for name in native.pairs(manifest.titles or {}) do
      check_level(mod, name)
    end
    for _, name in native.pairs(manifest.music or {}) do
      if not assets.find(mod, name) then file_checks.missing(place_of(mod, name), mod, name) end
    end
  end
end

return game_checks
