-- Checks the props `light` and `sight_in_dark`. The runtime leaves a wrong value alone, because it
-- may be a mod's own data.
local findings = require "commands.check.findings"
local locations = require "commands.check.locations"
local native = require "kernel.native"
local validate = require "kernel.base.validate"

local light_checks = {}

---@param value any
---@return string? problem
local function fault_in_light(value)
  if not value then return nil end
  if type(value) ~= "table" then
    return ('"light" gives no light, because it is %s, and not a table such as { range = 8 }'):format(
      validate.show(value)
    )
  end
  local fault = native.light_fault(value)
  return fault and '"light" gives no light: ' .. fault
end

---@param value any
---@return string? problem
local function fault_in_share(value)
  if value == nil or type(value) == "number" and value >= 0 and value <= 1 then return nil end
  return ('"sight_in_dark" has no effect, because it is %s, and not a number from 0 to 1'):format(
    validate.show(value)
  )
end

local FAULTS = { { "light", fault_in_light }, { "sight_in_dark", fault_in_share } }

---A prop that the type's own code reads is its own data, unless the type is a lamp.
---@param subject kernel.Subject
---@param values table
---@param locate fun(key: string): kernel.Place?
local function check_values(subject, values, locate)
  for _, entry in ipairs(FAULTS) do
    local key, value = entry[1], rawget(values, entry[1])
    local meant = subject.type_info.lineage["base:light"] or not subject.possible.props[key]
    local problem = meant and entry[2](value)
    local place = problem and locate(key)
    if place then findings.add(place, ("%s: %s"):format(subject.type_info.name, problem), true) end
  end
end

---@param subject kernel.Subject
---@param placed kernel.Placed[]
function light_checks.run(subject, placed)
  local type_info = subject.type_info
  check_values(subject, type_info.type.props, function(key)
    return locations.find_in_type(type_info, key)
  end)
  for _, spawn in ipairs(placed) do
    if spawn.prop_set.type_info == type_info then
      check_values(subject, spawn.prop_set.own, function(key)
        return locations.find(spawn.place, key) or spawn.place
      end)
    end
  end
end

return light_checks
