-- Checks the levels and music that a game's manifest names.
local assets = require "kernel.mods.assets"
local file_checks = require "commands.check.files"
local findings = require "commands.check.findings"
local locations = require "commands.check.locations"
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
local function check_level(mod, name)
  file_checks.level(mod, { raw = name, place = place_of(mod, name) })
end

function game_checks.run()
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
