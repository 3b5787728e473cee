-- Errors for misuse. Each points at the line of the mod that called, never at the kernel.
local native = require "kernel.native"
local places = require "kernel.base.places"
local problems = require "kernel.base.problems"

local validate = {}

---@param format string
---@return any ... never
function validate.fail(format, ...)
  return problems.raise(problems.at(places.caller(), format:format(...)))
end

---Gives `value`, or fails with `problem`.
---@generic T
---@param value T?
---@param problem? string
---@return T
function validate.must(value, problem)
  if not value then validate.fail("%s", problem) end
  return value
end

---A name in quotes, with the nearest key of `known` if one is near.
---@param name any
---@param known table
---@return string
function validate.unknown(name, known)
  name = native.tostring(name)
  local nearest = native.suggest(name, known)
  return ('"%s"%s'):format(name, nearest and (' (did you mean "%s"?)'):format(nearest) or "")
end

---@param value any
---@return string
function validate.show(value)
  local kind = native.kind(value)
  if kind == "string" then return '"' .. value .. '"' end
  return (kind == "number" or kind == "boolean" or kind == "vec3") and tostring(value) or kind
end

---@param call string
---@param position integer
---@param name string
---@param value any
---@param expected string
function validate.refuse(call, position, name, value, expected)
  validate.fail(
    "%s: argument #%d (%s) must be %s, not %s%s",
    call,
    position,
    name,
    expected,
    validate.show(value),
    native.guard.colon_advice()
  )
end

---@param call string
---@param position integer
---@param name string
---@param value any
---@param kind string as `type` gives it, or "vec3" or "actor"
function validate.argument(call, position, name, value, kind)
  if native.kind(value) ~= kind then
    validate.refuse(call, position, name, value, (kind == "actor" and "an " or "a ") .. kind)
  end
end

---@param call string
---@param position integer
---@param name string
---@param value any
---@param kind string
function validate.optional(call, position, name, value, kind)
  if value ~= nil then validate.argument(call, position, name, value, kind) end
end

---@param call string
---@param position integer
---@param name string
---@param value any
function validate.amount(call, position, name, value)
  local fine = type(value) == "number" and value >= 0 -- and so not NaN
  if not fine then validate.refuse(call, position, name, value, "a number from 0 up") end
end

---Checks a table's keys, and the kind of each value.
---@param label string
---@param fields table
---@param kinds table<string, string|true> true allows any value
function validate.fields(label, fields, kinds)
  local fine = not debug.getmetatable(fields)
  for key, value in next, fields do
    fine = fine and (kinds[key] == true or kinds[key] == native.kind(value))
  end
  if fine then return end
  for key, value in native.pairs(fields) do -- so that the same fault always comes first
    local kind = kinds[key]
    if not kind then
      validate.fail("%s: there is no field %s", label, validate.unknown(key, kinds))
    end
    if kind ~= true and native.kind(value) ~= kind then
      validate.fail('%s: "%s" must be a %s, not %s', label, key, kind, validate.show(value))
    end
  end
end

---Whole ticks, and at least one.
---@param seconds number
---@return number
function validate.ticks(seconds)
  return math.max(1, math.ceil(seconds * native.tick_rate - 1e-6))
end

return validate
