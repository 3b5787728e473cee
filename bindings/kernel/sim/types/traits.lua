-- Checks an actor's props, and hands them to C, which keeps its own copy of them as `Traits`.
local actor_names = require "kernel.sim.types.actor_names"
local assets = require "kernel.mods.assets"
local defaults = require "kernel.base.defaults"
local markers = require "kernel.sim.types.markers"
local native = require "kernel.native"
local problems = require "kernel.base.problems"
local types = require "kernel.sim.types.types"
local validate = require "kernel.base.validate"
local variants = require "kernel.sim.types.variants"

local traits = {}

local CHECKED = {} ---@type { name: string, kind: string }[] in order of name
for name, prop in native.pairs(defaults.BUILTIN) do
  if prop.kind and prop.kind ~= "any" then
    table.insert(CHECKED, { name = name, kind = prop.kind })
  end
end

---@param prop_set kernel.PropSet
local function check_kernel_props(prop_set)
  local values, label = prop_set.props, prop_set.type_info.name
  for _, prop in ipairs(CHECKED) do
    local value = values[prop.name]
    if value ~= nil and type(value) ~= prop.kind then
      validate.fail(
        '%s: "%s" must be a %s, not %s',
        label,
        prop.name,
        prop.kind,
        validate.show(value)
      )
    end
  end
  local states = prop_set.type_info.type.states
  if values.start and not states[values.start] then
    local unknown = validate.unknown(values.start, states)
    validate.fail('%s: for "start", there is no state %s', label, unknown)
  end
  if rawget(prop_set.own, "extends") then
    validate.fail('%s: "extends" belongs to a type, not to one actor', label)
  end
end

---@param action function one of `native.traits`
---@param prop_set kernel.PropSet
---@return any
local function call(action, prop_set, ...)
  check_kernel_props(prop_set)
  local type_info, values = prop_set.type_info, prop_set.props
  local model = values.model
  if model and prop_set.model_author then
    model = assets.model(prop_set.model_author, model)
  elseif model then
    model = assets.model(types.model_author(type_info), model, type_info.where)
  end
  model = model and variants.model(prop_set, model)
  local brushes = values.brushes
  if type(brushes) == "string" and native.map.has_model(brushes) then model = brushes end
  if model and values.markers then markers.check(prop_set, model) end
  return action(type_info.name, values, model, type_info.feels_touch or prop_set.feels_touch, ...)
end

---Fails if no actor could have these props.
---@param prop_set kernel.PropSet
---@param position? vec3
---@return boolean has_zones
function traits.check(prop_set, position)
  return call(native.traits.check, prop_set, position)
end

---@param prop_set kernel.PropSet
---@param position vec3
---@return aggro.Actor
function traits.spawn(prop_set, position)
  local actor = call(native.traits.spawn, prop_set, position)
  if prop_set.type_info.keeps_sightings then native.keep_sightings(actor) end
  return actor
end

---Tells C of a change to an actor's props.
---@param machine kernel.StateMachine
---@param turn? boolean to its `yaw`
function traits.apply(machine, turn)
  call(native.traits.apply, machine, machine.actor, turn)
  actor_names.set(machine.actor, machine.props.name)
  if machine.type_info.keeps_sightings then native.keep_sightings(machine.actor) end
end

---Fails, at the type's own line, if an actor of it could not be made.
---@param type_info kernel.Type
function traits.check_type(type_info)
  local bare = { type_info = type_info, own = {}, props = type_info.type.props }
  local ok, problem = problems.try(traits.check, bare)
  if not ok then problems.raise(problems.at(type_info.where, problem.text)) end
end

return traits
