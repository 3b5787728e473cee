-- `self.props`: an actor's own values over its type's. It is read-only, because C keeps a copy of
-- those that the runtime reads, and `self:set` keeps the two alike.
--
-- A read goes down a chain of `__index` tables:
--
--   props ---------> own ------------> the type's --------> defaults
--   always empty,    the spawn's, and  `type_info.readable`  base/defaults.lua
--   to catch writes  `self:set`'s         ^
--     `-- while `own` is empty -----------'
--
-- A default such as `radius` is derived from other props. Reached by that chain, it would see only
-- the type's, so an `own` that has one of them looks through `derive` instead.
local defaults = require "kernel.base.defaults"
local native = require "kernel.native"
local plain = require "kernel.base.plain"
local read_only = require "kernel.base.read_only"
local validate = require "kernel.base.validate"

---@class kernel.PropSet an actor's props, before or after it has a body
---@field type_info kernel.Type
---@field own table changed by `props.set`
---@field props table
---@field model_author? kernel.Mod of `own.model`
---@field file_authors? table<string, kernel.Mod> of `own.animations` and `own.texture`
---@field feels_touch? boolean it has waited for a touch

local props = {}

---@class kernel.PropLinks one type's metatables. A reload changes them, and so all its actors at once.
---@field shared table of the `props` of each actor that has no values of its own
---@field fixed table of `own`
---@field deriving table of an `own` that has a value from which some default is derived

local links_of = {} ---@type table<string, kernel.PropLinks> by the type's name

---@param _ table
---@param key any
local function refuse_change(_, key)
  validate.fail('props cannot be assigned; use self:set("%s", value)', native.tostring(key))
end

---@param proxy table
local function iterate(proxy)
  local meta = debug.getmetatable(proxy)
  local of_type = meta.of_type or getmetatable(meta.__index).of_type
  local all = {}
  for _, values in ipairs({ of_type, props.own(proxy) }) do
    for key in next, values do
      all[key] = proxy[key]
    end
  end
  return native.pairs(all)
end

---@param values table
---@return table # a metatable for `props`
local function reading(values)
  return { __index = values, __newindex = refuse_change, __pairs = iterate, __metatable = "props" }
end

---@param own table
---@param key any
---@return any
local function derive(own, key)
  local meta = getmetatable(own)
  if rawget(meta.of_type, key) == nil then return defaults.of(own, key) end
  return meta.readable[key]
end

---Links the props of all actors of that name to this type's.
---@param type_info kernel.Type
---@return kernel.PropLinks
function props.follow(type_info)
  local values = type_info.type.props
  local readable = type_info.readable or values
  local links = links_of[type_info.name]
    or { shared = reading(values), fixed = {}, deriving = { __index = derive } }
  links_of[type_info.name] = links
  links.shared.__index = readable
  links.shared.of_type = values
  links.fixed.__index = readable
  links.fixed.of_type = values
  links.deriving.readable = readable
  links.deriving.of_type = values
  return links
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
  return meta.of_type and {} or meta.__index
end

---Tells nothing to C.
---@param prop_set kernel.PropSet
---@param key any
---@param value any
---@param author? kernel.Mod whose files it names
function props.set(prop_set, key, value, author)
  if author and (key == "animations" or key == "texture") then
    prop_set.file_authors = prop_set.file_authors or {}
    prop_set.file_authors[key] = author
  end
  local links = links_of[prop_set.type_info.name]
  if debug.getmetatable(prop_set.props) == links.shared then
    debug.setmetatable(prop_set.props, reading(prop_set.own))
  end
  if defaults.DECIDING[key] then setmetatable(prop_set.own, links.deriving) end
  prop_set.own[key] = value
end

---@param type_info kernel.Type
---@param overrides? table
---@param author kernel.Mod
---@return kernel.PropSet
function props.create(type_info, overrides, author)
  local links = props.follow(type_info)
  local own = setmetatable({}, links.fixed)
  local prop_set = { type_info = type_info, own = own, props = setmetatable({}, links.shared) }
  for key, value in native.pairs(overrides or {}) do
    props.set(prop_set, key, plain.copy(value), author)
  end
  prop_set.model_author = rawget(own, "model") and author
  return prop_set
end

return props
