-- Which mods a path given to `aggro check` or `aggro test` means.
local assets = require "kernel.mods.assets"
local external = require "kernel.external.external"
local manifests = require "kernel.mods.manifests"
local mods = require "kernel.mods.mods"
local validate = require "kernel.base.validate"

local targets = {}

---@param path string as the user typed it
---@return string[] # the mod that it is; or else those in it; or else the one that it is in
function targets.at(path)
  local absolute, found = validate.must(external.absolute(path)), {}
  local enclosing = manifests.enclosing(absolute)
  for _, name in ipairs(enclosing ~= absolute and external.list(absolute) or {}) do
    local inner = external.absolute(absolute .. "/" .. name)
    -- A zip that lies among specs may be anything.
    local may_be_mod = inner and (not enclosing or external.kind(inner) == "folder")
    if inner and may_be_mod and manifests.enclosing(inner) == inner then
      table.insert(found, inner)
    end
  end
  return found[1] and found or { enclosing }
end

---@param folder string
---@return string[]
local function find_specs(folder)
  local specs = {}
  for _, path in ipairs(assets.under(folder)) do
    if path:find("_spec%.lua$") then table.insert(specs, path) end
  end
  return specs
end

---@param folder string
---@return string[]
function targets.specs_under(folder)
  return (external.query("specs_under", find_specs, folder))
end

---@param folder? string or a zip
---@return kernel.Mod? # if it is loaded
function targets.mod_in(folder)
  for _, place in ipairs({ folder, folder and external.moved_mod(folder) }) do
    for _, mod in ipairs(mods.list) do
      if mod.folder == place then return mod end
    end
  end
end

return targets
