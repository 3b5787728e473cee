-- Checks the props that make a variant of a model: `animations`, `bones`, `texture` and `model_yaw`.
local assets = require "kernel.mods.assets"
local findings = require "commands.check.findings"
local locations = require "commands.check.locations"
local native = require "kernel.native"
local types = require "kernel.sim.types.types"
local variants = require "kernel.sim.types.variants"

local variant_checks = {}

---@param type_info kernel.Type
---@return kernel.PropSet
function variant_checks.bare(type_info)
  return { type_info = type_info, own = {}, props = type_info.type.props }
end

---@param prop_set kernel.PropSet
---@param path? string
---@param complain? kernel.Complaint
---@return string? # the path of that model as these props vary it
function variant_checks.varied(prop_set, path, complain)
  if not (path and native.files.load_model(path)) then return nil end
  local ok, variant = pcall(variants.make, prop_set, path, complain or function() end)
  return ok and variant or nil
end

---@param prop_set kernel.PropSet
---@param complain? kernel.Complaint
---@return string?
function variant_checks.model_of(prop_set, complain)
  local model = prop_set.props.model
  local author = prop_set.model_author or types.model_author(prop_set.type_info)
  return variant_checks.varied(
    prop_set,
    type(model) == "string" and assets.find(author, model) or nil,
    complain
  )
end

---A prop that the type's own code reads is its own data, whatever it looks like.
---@param subject kernel.Subject
---@param prop_set kernel.PropSet
---@param locate fun(key: string): kernel.Place?
local function check_variant(subject, prop_set, locate)
  variant_checks.model_of(prop_set, function(key, message, level)
    local place = locate(key)
    if place and (level == "error" or key == "animations" or not subject.possible.props[key]) then
      findings.add(place, variants.complaint(prop_set, key, message), level ~= "error")
    end
  end)
end

---@param subject kernel.Subject
---@param placed kernel.Placed[]
function variant_checks.run(subject, placed)
  local type_info = subject.type_info
  check_variant(subject, variant_checks.bare(type_info), function(key)
    return locations.find_in_type(type_info, key)
  end)
  for _, spawn in ipairs(placed) do
    if spawn.prop_set.type_info == type_info then
      check_variant(subject, spawn.prop_set, function(key)
        return rawget(spawn.prop_set.own, key) and (locations.find(spawn.place, key) or spawn.place)
      end)
    end
  end
end

return variant_checks
