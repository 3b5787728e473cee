-- What platforms mean for a level's checks, and the prop `can_fall`. The runtime leaves a wrong value
-- of that alone, because it may be a mod's own data.
local findings = require "commands.check.findings"
local locations = require "commands.check.locations"
local native = require "kernel.native"
local piece_fields = require "analysis.piece_fields"
local validate = require "kernel.base.validate"

local platform_checks = {}

local HIGHEST_DROP = 2.5
local ROUTES = { back = true, loop = true, once = true }
local NEVER_FALLS = { fly = true, none = true, platform = true }

---@class kernel.PlacedPlatform
---@field position vec3
---@field props table

---Whether something that is spawned there starts on one of them.
---@param platforms kernel.PlacedPlatform[]
---@param position vec3
---@return boolean
function platform_checks.carries(platforms, position)
  for _, platform in ipairs(platforms) do
    local box = platform.props.box
    local offset = (position - platform.position):rotated(-platform.props.yaw)
    local over = box and math.abs(offset.x) <= box.x / 2 and math.abs(offset.z) <= box.z / 2
    if over and offset.y >= 0 and offset.y <= box.y + HIGHEST_DROP then return true end
  end
  return false
end

---Whether a point is a stop of one of them, and so may be anywhere.
---@param platforms kernel.PlacedPlatform[]
---@param name string
---@return boolean
function platform_checks.stops_at(platforms, name)
  for _, platform in ipairs(platforms) do
    local stops = platform.props.stops
    for _, prefix in ipairs(native.kind(stops) ~= "vec3" and piece_fields.names(stops) or {}) do
      if name:sub(1, #prefix) == prefix then return true end
    end
  end
  return false
end

---@param prop_set kernel.PropSet a platform's
---@param place kernel.Place
function platform_checks.check_route(prop_set, place)
  local route, type_info = prop_set.props.route, prop_set.type_info
  if ROUTES[route] or not type_info.lineage["base:platform"] then return end
  local message = '%s: "route" must be "back", "loop" or "once", not %s'
  findings.add(
    locations.find(place, "route") or place,
    message:format(type_info.name, validate.show(route))
  )
end

---@param values table
---@param props table those, with what they inherit
---@return string? # why `can_fall` has no effect
local function fault_in(values, props)
  local can_fall = rawget(values, "can_fall")
  if not can_fall then return nil end
  if can_fall ~= true then return ("it is %s, and not true"):format(validate.show(can_fall)) end
  return NEVER_FALLS[props.movement] and "it is not a walker" or nil
end

---A prop that the type's own code reads is its own data.
---@param subject kernel.Subject
---@param placed kernel.Placed[]
function platform_checks.run(subject, placed)
  if subject.possible.props.can_fall then return end
  local type_info = subject.type_info
  local message = type_info.name .. ': "can_fall" has no effect, because '
  local fault = fault_in(type_info.type.props, type_info.type.props)
  local place = fault and locations.find_in_type(type_info, "can_fall")
  if place then findings.add(place, message .. fault, true) end
  for _, spawn in ipairs(placed) do
    local prop_set = spawn.prop_set
    fault = prop_set.type_info == type_info and fault_in(prop_set.own, prop_set.props) or nil
    if fault then
      findings.add(locations.find(spawn.place, "can_fall") or spawn.place, message .. fault, true)
    end
  end
end

return platform_checks
