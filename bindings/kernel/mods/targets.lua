-- Which mods a path given to `aggro check` or `aggro test` means.
local assets = require "kernel.mods.assets"
local manifests = require "kernel.mods.manifests"
local mods = require "kernel.mods.mods"
local native = require "kernel.native"
local validate = require "kernel.base.validate"

local targets = {}

---@param path string as the user typed it
---@return string[] # the mod that it is; or else those in it; or else the one that it is in
function targets.at(path)
  local absolute, found = validate.must(native.files.absolute(path)), {}
  local enclosing = manifests.enclosing(absolute)
  for _, name in ipairs(enclosing ~= absolute and native.files.list(absolute) or {}) do
    local inner = native.files.absolute(absolute .. "/" .. name)
    -- A zip that lies among specs may be anything.
    local may_be_mod = inner and (not enclosing or native.files.kind(inner) == "folder")
    if inner and may_be_mod and manifests.enclosing(inner) == inner then
      table.insert(found, inner)
    end
  end
  return found[1] and found or { enclosing }
end

---@param folder string
---@return string[]
function targets.specs_under(folder)
  local specs = {}
  for _, path in ipairs(assets.under(folder)) do
    if path:find("_spec%.lua$") then table.insert(specs, path) end
  end
  return specs
end

---@param folder? string or a zip
---@return kernel.Mod? # if it is loaded
function targets.mod_in(folder)
  for _, mod in ipairs(mods.list) do
    if mod.folder == folder then return mod end
  end
end

return targets
