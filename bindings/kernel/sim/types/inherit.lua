-- `extends`. A child starts as a copy of its parent, so it can never change the parent. It also
-- remembers what it copied, so that a later patch to the parent reaches whatever it left alone.
local native = require "kernel.native"
local plain = require "kernel.base.plain"

local inherit = {}

---@class kernel.Inherited
---@field values table what the parent had, by key
---@field tables table<any, { copy: table, inherited: kernel.Inherited }>

---@return kernel.Inherited
local function nothing()
  return { values = {}, tables = {} }
end

---@param child table
---@param parent table
---@param inherited kernel.Inherited
---@param depth integer how many levels of tables merge key by key; below that, a table is one value
local function merge(child, parent, inherited, depth)
  local keys = plain.shallow(parent)
  for _, earlier in ipairs({ inherited.values, inherited.tables }) do
    for key in next, earlier do
      keys[key] = true
    end
  end
  for key in native.pairs(keys) do
    local value, nested = rawget(parent, key), inherited.tables[key]
    local untouched = not nested and plain.same(rawget(child, key), inherited.values[key])
    if nested and child[key] == nested.copy then
      merge(nested.copy, type(value) == "table" and value or {}, nested.inherited, depth - 1)
      if value == nil and next(nested.copy) == nil then
        child[key], inherited.tables[key] = nil, nil
      end
    elseif untouched and depth > 0 and type(value) == "table" then
      child[key] = {}
      inherited.tables[key] = { copy = child[key], inherited = nothing() }
      merge(child[key], value, inherited.tables[key].inherited, depth - 1)
    elseif untouched and not plain.same(value, rawget(child, key)) then
      child[key] = plain.copy(value)
      inherited.values[key] = plain.copy(value)
    end
  end
end

---Brings a child up to date with its parent.
---@param type_info kernel.Type
---@param parent kernel.Type
function inherit.update(type_info, parent)
  type_info.parent = parent
  type_info.type.super = parent.type
  type_info.inherited = type_info.inherited
    or { props = nothing(), states = nothing(), on = nothing() }
  merge(type_info.type.props, parent.type.props, type_info.inherited.props, 0)
  merge(type_info.type.states, parent.type.states, type_info.inherited.states, 2)
  merge(type_info.type.on, parent.type.on, type_info.inherited.on, 0)
end

---Marks a prop as the child's own, even if the parent happens to have the same value.
---@param type_info kernel.Type
---@param key any
function inherit.disown(type_info, key)
  type_info.inherited.props.values[key] = inherit.disown -- which no prop equals
end

return inherit
