-- Finds the file that a name given to `require` means.
local assets = require "kernel.mods.assets"
local external = require "kernel.external.external"
local library = require "kernel.mods.library"
local mods = require "kernel.mods.mods"
local validate = require "kernel.base.validate"

local module_paths = {}

---@param mod kernel.Mod
---@return table<string, true> # every module, as this mod would name it
local function all_names(mod)
  local names = {}
  for _, other in ipairs(mods.list) do
    local prefix = other.name == mod.name and "" or other.name .. ":"
    for _, path in ipairs(assets.under(other.name .. "/scripts")) do
      local stem = path:match("^.-/scripts/(.*)%.lua$")
      if stem then names[prefix .. stem:gsub("/", ".")] = true end
    end
  end
  return names
end

---@param mod kernel.Mod
---@param name string
---@param found table<string, string> the paths found so far, which this adds to
---@return kernel.Mod owner
---@return string path
function module_paths.find(mod, name, found)
  local owner_name, rest = mods.split(mod, name)
  local owner = mods.named[owner_name]
  local key = owner_name .. ":" .. rest
  if found[key] then return owner, found[key] end
  local stem = rest:gsub("%.", "/")
  for _, tail in ipairs({ stem .. ".lua", stem .. "/init.lua" }) do
    local path = owner_name .. "/scripts/" .. tail
    if owner and external.kind(path) == "file" then
      found[key] = external.real(path)
      return owner, found[key]
    end
    for _, folder in ipairs(owner_name == mod.name and mod.search_folders or {}) do
      if external.kind(folder .. "/" .. tail) == "file" then return mod, folder .. "/" .. tail end
    end
  end
  local advice = library.advice(owner_name)
  if not owner and owner_name ~= mod.name then
    validate.fail("require: there is no mod %s%s", validate.unknown(owner_name, mods.named), advice)
  end
  local unknown = validate.unknown(name, all_names(mod))
  return validate.fail("%s has no module %s%s", owner_name, unknown, advice)
end

return module_paths
