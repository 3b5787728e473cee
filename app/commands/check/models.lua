-- Checks the clips, sockets and files that a type names against those that it will have.
local assets = require "kernel.mods.assets"
local file_checks = require "commands.check.files"
local findings = require "commands.check.findings"
local locations = require "commands.check.locations"
local markers = require "kernel.sim.types.markers"
local mods = require "kernel.mods.mods"
local native = require "kernel.native"
local validate = require "kernel.base.validate"
local value_set = require "analysis.value_set"
local platform_checks = require "commands.check.platforms"
local light_checks = require "commands.check.light"
local variant_checks = require "commands.check.variants"
local warp_checks = require "commands.check.warps"

---@class kernel.ModelParts all that is in the models that an actor may have
---@field clip table<string, true>
---@field socket table<string, true>
---@field unsure { clip?: boolean, socket?: boolean } a model that may add some is not known

local model_checks = {}

---As the runtime does, it asks the caller's mod, and then those that wrote the type.
---@param type_info kernel.Type?
---@param name string
---@param place kernel.Place of the call
---@return string? path
local function resolve(type_info, name, place)
  local caller = mods.named[place.file:match("^[^/]*")]
  local path = caller and assets.find(caller, name)
  while type_info and not path do
    for i = #type_info.authors, 1, -1 do
      path = path or assets.find(type_info.authors[i].mod, name)
    end
    type_info = type_info.parent
  end
  return path
end

---@param parts kernel.ModelParts
---@param path? string
---@param attached? boolean
local function add_model(parts, path, attached)
  local model = path and native.outline(path)
  for kind, key in next, { socket = "sockets", clip = not attached and "clips" or nil } do
    parts.unsure[kind] = parts.unsure[kind] or not model
    for _, part in ipairs(model and model[key] or {}) do
      parts[kind][part.name] = true
      if kind == "clip" then parts.clip[part.name:match("|([^|]+)$") or part.name] = true end
    end
  end
end

---@param subject kernel.Subject
---@param placed kernel.Placed[]
---@return kernel.ModelParts
local function parts_of(subject, placed)
  local parts, type_info = { clip = {}, socket = {}, unsure = {} }, subject.type_info
  if type(type_info.type.props.model) == "string" then
    add_model(parts, variant_checks.model_of(variant_checks.bare(type_info)))
  end
  for _, spawn in ipairs(placed) do
    local prop_set = spawn.prop_set
    local differs = prop_set.model_author or rawget(prop_set.own, "animations")
    if prop_set.type_info == type_info and differs then
      add_model(parts, variant_checks.model_of(prop_set))
    end
  end
  for _, kind in ipairs({ "model", "attachment" }) do
    for value, place in next, subject.possible.uses[kind] do
      local name = type(value.raw) == "string" and value.raw
      if name or not value.known and kind == "model" or value == value_set.BUILT then
        local path = name and resolve(type_info, name, place) or nil
        if kind == "model" then
          path = variant_checks.varied(variant_checks.bare(type_info), path)
        end
        add_model(parts, path, kind == "attachment")
      end
    end
  end
  return parts
end

---@param subject kernel.Subject
---@param parts kernel.ModelParts
---@param kind "clip"|"socket"
---@param word kernel.Value
local function check_part(subject, parts, kind, word)
  local type_info, name = subject.type_info, word.raw
  local model, asked = type_info.type.props.model, subject.possible.asks[name]
  if parts[kind][name] or parts.unsure[kind] or not model and subject.heirs[1] then return end
  -- Code that asks first is ready to go without. A prop that names it was still meant to work.
  if asked and not word.key then return end
  local own = not asked or locations.find_in_type(type_info, word.key, name)
  local message = ("%s has %s %s %s"):format(
    type_info.name:match(":(.*)"),
    model and "no" or "no model, and so no",
    kind,
    validate.unknown(name, parts[kind])
  )
  -- Without a model of its own, it may be given one when it is spawned.
  findings.add(locations.of_word(type_info, word), message, not (model and own))
end

---@param type_info kernel.Type
local function check_markers(type_info)
  local values = type_info.type.props
  local has_both = type(values.markers) == "table" and type(values.model) == "string"
  local model = has_both and variant_checks.model_of(variant_checks.bare(type_info))
  for _, fault in ipairs(model and markers.faults(type_info, values, model) or {}) do
    local place =
      locations.find_in_type(type_info, fault.left_over and "model" or fault.name or "markers")
    local outcome = fault.left_over and "; it was set for another model, and comes at that end"
      or ""
    if place then findings.add(place, fault.message .. outcome, fault.left_over) end
  end
end

---@param subject kernel.Subject
---@param placed kernel.Placed[]
local function check_subject(subject, placed)
  local type_info = subject.type_info
  local uses = subject.sure.uses
  local parts = parts_of(subject, placed)
  for _, kind in ipairs({ "clip", "socket" }) do
    for _, word in ipairs(value_set.words(uses[kind])) do
      check_part(subject, parts, kind, word)
    end
  end
  local marked = locations.find_in_type(type_info, "markers") and type_info.type.props.markers
  for clip in next, type(marked) == "table" and marked or {} do
    local word = value_set.words(value_set.exactly(tostring(clip), nil, clip))[1]
    check_part(subject, parts, "clip", word)
  end
  for _, kind in ipairs({ "sound", "attachment", "model" }) do
    for _, word in ipairs(value_set.words(uses[kind])) do
      if not resolve(type_info, word.raw, uses[kind][word]) then
        local place = locations.of_word(type_info, word)
        file_checks.missing(place, findings.owner(place) or type_info.mod, word.raw)
      end
    end
  end
end

---@param subjects kernel.Subject[]
---@param placed kernel.Placed[]
function model_checks.run(subjects, placed)
  for _, subject in ipairs(subjects) do
    check_subject(subject, placed)
    check_markers(subject.type_info)
    variant_checks.run(subject, placed)
    warp_checks.run(subject)
    light_checks.run(subject, placed)
    platform_checks.run(subject, placed)
  end
end

return model_checks
