-- Finds a level's file by the name that a script or the command line gives it.
local assets = require "kernel.mods.assets"
local external = require "kernel.external.external"
local library = require "kernel.mods.library"
local mods = require "kernel.mods.mods"
local validate = require "kernel.base.validate"

local level_files =
  { ENDINGS = { lua = true, glb = true, gltf = true, fbx = true, obj = true, map = true } }

---@param mod kernel.Mod
---@param name string
---@param any_path? boolean
---@return string path
---@return kernel.Mod owner
---@return string name
function level_files.find(mod, name, any_path)
  local host = any_path and external.absolute(name)
  if host and external.kind(host) == "file" then return host, mod, name end
  local owner, rest = mods.split(mod, name)
  for _, tail in ipairs({ ".lua", ".glb", ".gltf", ".obj", ".map", ".fbx", "" }) do
    local path = assets.find(mod, owner .. ":levels/" .. rest .. tail)
      or tail == "" and assets.find(mod, name)
    if path then
      return path, owner == mod.name and mod or mods.named[owner], mods.qualify(mod, name)
    end
  end
  local known = {}
  for _, other in ipairs(mods.list) do
    for _, path in ipairs(assets.under(other.name .. "/assets/levels")) do
      local bare, ending = path:match("/assets/levels/(.*)%.(%w+)$")
      if level_files.ENDINGS[ending] then known[other.name .. ":" .. bare] = true end
    end
  end
  return validate.fail(
    "there is no level %s%s",
    validate.unknown(name, known),
    library.advice(owner)
  )
end

---@param mod kernel.Mod
---@return string[] # such as "base:yard", in order of name
function level_files.of(mod)
  local names, folder = {}, mod.name .. "/assets/levels"
  for _, path in ipairs(assets.under(folder)) do
    local bare, ending = path:sub(#folder + 2):match("^(.*)%.(%w+)$")
    if level_files.ENDINGS[ending] then table.insert(names, mod.name .. ":" .. bare) end
  end
  return names
end

return level_files
