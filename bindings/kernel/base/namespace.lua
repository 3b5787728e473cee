-- The tables of the API, such as `aggro.world`.
local native = require "kernel.native"
local plain = require "kernel.base.plain"
local sides = require "kernel.base.sides"
local validate = require "kernel.base.validate"

local namespace = {}

---Each mod gets its own copy. A name that is nearly one of ours is an error. Any other reads as nil,
---so that a script can ask whether this Aggro has something.
---@param name string
---@param members table
---@param getters? table<string, fun(): any>
---@return table
function namespace.create(name, members, getters)
  getters = getters or {}
  return setmetatable(plain.shallow(members), {
    __metatable = name,
    __index = function(own, key)
      if getters[key] then return getters[key]() end
      if type(key) ~= "string" or sides.listed[name .. "." .. key] then return nil end
      local known = plain.shallow(own)
      for getter in next, getters do
        known[getter] = true
      end
      if native.suggest(key, known) then
        validate.fail("%s has no %s", name, validate.unknown(key, known))
      end
    end,
    __newindex = function(own, key, value)
      if getters[key] then
        validate.fail("%s.%s cannot be replaced; change what is in it", name, key)
      end
      rawset(own, key, value)
    end,
  })
end

return namespace
