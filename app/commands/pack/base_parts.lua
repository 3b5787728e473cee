-- Which of the base game's files go with another game.
local assets = require "kernel.mods.assets"
local external = require "kernel.external.external"
local library = require "kernel.mods.library"
local mods = require "kernel.mods.mods"

local base_parts = {}

-- `aggro duel` fights here, in a shipped game too.
local ARENA = "/assets/levels/arena.lua"

---@param shipped kernel.Mod[]
---@return table<string, true> # what follows "base:" in each string of their scripts and levels
local function find_mentions(shipped)
  local mentions = {}
  for _, mod in ipairs(shipped) do
    local paths = assets.under(mod.name .. "/scripts", { mod.name .. "/mod.lua" })
    assets.under(mod.name .. "/assets/levels", paths)
    table.insert(paths, mod.manifest.demo and mod.name .. "/" .. mod.manifest.demo or nil)
    for _, path in ipairs(mod.name ~= "base" and paths or {}) do
      local text = (path:lower():find("%.lua$") or path:lower():find("%.map$"))
        and external.read(path)
      for name in (text or ""):gmatch("[\"'[]base:([%w_./-]*)") do
        mentions[name:lower()] = true
      end
    end
  end
  return mentions
end

---@param mod kernel.Mod
---@return boolean
local function depends_on_base(mod)
  for _, wish in ipairs(mod.manifest.dependencies or {}) do
    if wish:match("[%w_-]+") == "base" then return true end
  end
  return false
end

---@param shipped kernel.Mod[]
---@param named table<string, true> what the levels' spawns name, as `baking.run` gives it
---@return boolean
local function uses_library(shipped, named)
  for _, mod in ipairs(shipped) do
    if depends_on_base(mod) then return true end
  end
  return mods.game.manifest.base_view == true
    or next(named) ~= nil
    or next(find_mentions(shipped)) ~= nil
end

---A name that a script puts together, as in `"base:" .. name`, may be any that starts so.
---@param mentions table<string, true>
---@param folder "levels"|"music"
---@return boolean
local function reaches(mentions, folder)
  if mentions[""] or folder == "levels" and mentions.gate then return true end
  for name in next, mentions do
    local level = folder == "levels" and external.kind(("base/assets/levels/%s.lua"):format(name))
    if level or name:find("^" .. folder .. "/") then return true end
  end
  return false
end

---A game that lists its levels has the base game's levels and music only if it names one of them.
---The levels lead to each other, so one brings all.
---@param shipped kernel.Mod[]
---@param named table<string, true>
---@return (fun(path: string): boolean)? # whether a file is left out; nil if all are
function base_parts.filter(shipped, named)
  local mentions = find_mentions(shipped)
  if library.is(mods.named.base) and not uses_library(shipped, named) then return nil end
  for name in next, named do
    mentions[name] = true
  end
  local unreached = {}
  for _, folder in ipairs(mods.game.manifest.levels and { "levels", "music" } or {}) do
    unreached[folder] = not reaches(mentions, folder)
  end
  return function(path)
    return unreached[path:match("^/assets/(%l+)/")] == true and path ~= ARENA
  end
end

return base_parts
