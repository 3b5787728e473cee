-- What a standalone game has of the base game: its code for others to use, and the level pieces.
-- Every other file of it is hidden, so a game has in the making just what it will be shipped with.
local external = require "kernel.external.external"

local library = {
  ---Run in place of scripts/init.lua.
  SCRIPTS = { "base/scripts/pieces/init.lua", "base/scripts/things/dropped.lua" },
  ---Types that few games use. The file runs when a script extends or patches its type.
  ON_DEMAND = { ["base:guard"] = "base/scripts/stealth/guard.lua" },
}

-- A folder stands for all in it.
local PARTS = [[
  mod.lua scripts/ai scripts/combat scripts/game scripts/pieces scripts/quake scripts/stealth
  scripts/view scripts/parts/body.lua scripts/parts/effects.lua scripts/parts/gaze.lua
  scripts/things/dropped.lua assets/models/pieces assets/sounds/pieces assets/sounds/menu_accept.wav
  assets/sounds/menu_back.wav assets/sounds/menu_move.wav]]

local ADVICE = "a standalone game has the base game's library and level pieces, but not its content"
local NOT_SHIPPED = "this game was shipped without the base game's library"

local whole, above = {}, {}
for part in PARTS:gmatch("%S+") do
  whole["base/" .. part] = true
  for slash in ("base/" .. part):gmatch("()/") do
    above[("base/" .. part):sub(1, slash - 1)] = true
  end
end

---@param path string
---@return boolean
local function is_hidden(path)
  if not path:find("^base/") then return false end
  path = path:lower():gsub("/+$", "")
  if above[path] then return false end
  for slash in (path .. "/"):gmatch("()/") do
    if whole[path:sub(1, slash - 1)] then return path:find("/%.%./") ~= nil end
  end
  return true
end

---@param path string
---@return boolean # whether that file is there for other mods to use
function library.holds(path)
  return path:find("^base/") ~= nil and not is_hidden(path)
end

local advice ---@type string?

---@param mod { manifest: table }
---@return boolean
function library.is(mod)
  return mod.manifest.name == "base" and mod.manifest.library == true
end

---Hides the base game's content, or shows it, as the mods in use call for.
---@param base? kernel.Mod
function library.follow(base)
  local is_library = base ~= nil and library.is(base)
  external.is_hidden = is_library and is_hidden or nil
  advice = is_library and ADVICE or not base and NOT_SHIPPED or nil
end

---@param owner string the mod in which something was not found
---@return string # to end the error with
function library.advice(owner)
  return owner == "base" and advice and "; " .. advice or ""
end

return library
