-- `self.props`: an actor's own values over its type's. It is read-only, because C keeps a copy of
-- those that the runtime reads, and `self:set` keeps the two alike.
local assets = require "kernel.mods.assets"
local defaults = require "kernel.base.defaults"
local markers = require "kernel.sim.types.markers"
local native = require "kernel.native"
local plain = require "kernel.base.plain"
local problems = require "kernel.base.problems"
local read_only = require "kernel.base.read_only"
local types = require "kernel.sim.types.types"
local validate = require "kernel.base.validate"

---@class kernel.PropSet an actor's props, before or after it has a body
---@field type_info kernel.Type
---@field own table changed by `props.set`
---@field props table
---@field model_author? kernel.Mod of `own.model`
---@field feels_touch? boolean it has waited for a touch

local props = {}

-- Changing any other prop needs nothing of C.
props.RUNTIME = {}
for name in
  ([[team model scale tint health radius height box yaw mass speed acceleration turn_speed solid
  blocks_nav blocks_sight eye sight_range sight_fov sight_fov_vertical sight_through_walls hearing_range senses movement
  name tags start data markers]]):gmatch("%S+")
do
  props.RUNTIME[name] = true
end

local KINDS = {
  name = "string",
  tags = "table",
  markers = "table",
  start = "string",
  data = "table",
  model = "string",
}

local CHECKED = { "data", "markers", "model", "name", "start", "tags" }

-- Metatables by type name, so that a reload redirects every actor at once: those of actors' own
-- values, those of own values that some default follows, and those of the props of actors that
-- have none.
local fallbacks, deriving, unaltered = {}, {}, {}

---@param _ table
---@param key any
local function refuse_change(_, key)
  validate.fail('props cannot be assigned; use self:set("%s", value)', native.tostring(key))
end

---@param proxy table
local function iterate(proxy)
  local meta = debug.getmetatable(proxy)
  local all = {}
  for _, values in ipairs({ meta.values or getmetatable(meta.__index).values, props.own(proxy) }) do
    for key in next, values do
      all[key] = proxy[key]
    end
  end
  return native.pairs(all)
end

---@param values table
---@return table
local function reading(values)
  return { __index = values, __newindex = refuse_change, __pairs = iterate, __metatable = "props" }
end

---@param own table
---@param key any
---@return any
local function derive(own, key)
  local meta = getmetatable(own)
  if rawget(meta.values, key) == nil then return defaults.of(own, key) end
  return meta.readable[key]
end

---@param type_info kernel.Type
function props.follow(type_info)
  local name, values = type_info.name, type_info.type.props
  fallbacks[name], unaltered[name] = fallbacks[name] or {}, unaltered[name] or reading(values)
  deriving[name] = deriving[name] or { __index = derive }
  local readable = type_info.readable or values
  fallbacks[name].__index, fallbacks[name].values = readable, values
  deriving[name].readable, deriving[name].values = readable, values
  unaltered[name].__index, unaltered[name].values, unaltered[name].is_shared =
    readable, values, true
end

---In order, since tables that are keys are ordered by age.
---@param values table
---@param target table
local function seal_tables(values, target)
  local tables
  for key, value in next, values do
    if type(value) == "table" then
      tables = tables or {}
      tables[key] = value
    end
  end
  if not tables then return end
  for key, copy in native.pairs(read_only.copy(tables)) do
    target[key] = copy
  end
end

---Makes the tables in a type's props read-only, as its first actor is made. A driver may go on
---changing those of a type that it holds, so there the actors read copies.
---@param type_info kernel.Type
function props.seal_type(type_info)
  if not type_info.readable then
    local values = type_info.type.props
    type_info.readable = type_info.exposed and setmetatable({}, { __index = values }) or values
    seal_tables(values, type_info.readable)
  end
  props.follow(type_info)
end

---@param prop_set kernel.PropSet that is about to be an actor's
function props.seal(prop_set)
  if not prop_set.type_info.readable then props.seal_type(prop_set.type_info) end
  seal_tables(prop_set.own, prop_set.own)
end

---@param proxy table an actor's `props`
---@return table # its own values, only to be read
function props.own(proxy)
  local meta = debug.getmetatable(proxy)
  return meta.is_shared and {} or meta.__index
end

---Tells nothing to C.
---@param prop_set kernel.PropSet
---@param key any
---@param value any
function props.set(prop_set, key, value)
  if debug.getmetatable(prop_set.props).is_shared then
    debug.setmetatable(prop_set.props, reading(prop_set.own))
  end
  if defaults.DECIDING[key] then setmetatable(prop_set.own, deriving[prop_set.type_info.name]) end
  prop_set.own[key] = value
end

---@param type_info kernel.Type
---@param overrides? table
---@param author kernel.Mod
---@return kernel.PropSet
function props.create(type_info, overrides, author)
  props.follow(type_info)
  local own = setmetatable({}, fallbacks[type_info.name])
  local prop_set =
    { type_info = type_info, own = own, props = setmetatable({}, unaltered[type_info.name]) }
  for key, value in native.pairs(overrides or {}) do
    props.set(prop_set, key, plain.copy(value))
  end
  prop_set.model_author = rawget(own, "model") and author
  return prop_set
end

---Checks what C does not, and then calls one of `native.traits`.
---@param action function
---@param prop_set kernel.PropSet
---@return any
function props.call(action, prop_set, ...)
  local type_info, values = prop_set.type_info, prop_set.props
  for _, key in ipairs(CHECKED) do
    local value, kind = values[key], KINDS[key]
    if value ~= nil and type(value) ~= kind then
      validate.fail(
        '%s: "%s" must be a %s, not %s',
        type_info.name,
        key,
        kind,
        validate.show(value)
      )
    end
  end
  if values.start and not type_info.type.states[values.start] then
    validate.fail(
      '%s: for "start", there is no state %s',
      type_info.name,
      validate.unknown(values.start, type_info.type.states)
    )
  end
  if rawget(prop_set.own, "extends") then
    validate.fail('%s: "extends" belongs to a type, not to one actor', type_info.name)
  end
  local model = values.model
  if model and prop_set.model_author then
    model = assets.model(prop_set.model_author, model)
  elseif model then
    model = assets.model(types.model_author(type_info), model, type_info.where)
  end
  if model and values.markers then markers.check(prop_set, model) end
  return action(type_info.name, values, model, type_info.feels_touch or prop_set.feels_touch, ...)
end

---Fails, at the type's own line, if an actor of it could not be made.
---@param type_info kernel.Type
function props.check_type(type_info)
  local ok, problem = problems.try(
    props.call,
    native.traits.check,
    { type_info = type_info, own = {}, props = type_info.type.props }
  )
  if not ok then problems.raise(problems.at(type_info.where, problem.text)) end
end

return props
