-- aggro fgd: every type as an entity that TrenchBroom can place.
local error_log = require "kernel.base.error_log"
local external = require "kernel.external.external"
local mods = require "kernel.mods.mods"
local modules = require "kernel.mods.modules"
local native = require "kernel.native"
local plain = require "kernel.base.plain"
local types = require "kernel.sim.types.types"
local validate = require "kernel.base.validate"

local fgd = {}

local UNITS = 32 -- to a metre

local FIXED = [[
// Aggro's entities, as written by `aggro fgd`. A metre is 32 units.

@SolidClass = worldspawn : "The level"
[
  climb(float) : "The highest step that can be walked, in metres" : "0.6"
  slope(float) : "The steepest slope that can be walked, in degrees" : "45"
  fog(float) : "The distance at which things have half faded, in metres" : "200"
  sun(string) : "Towards the sun: x y z"
  sunlight(string) : "#rrggbb"
  ambient(string) : "#rrggbb"
  sky(string) : "#rrggbb"
  horizon(string) : "#rrggbb"
]
@SolidClass = func_detail : "Solid, like the rest of the level" []
@SolidClass = func_wall : "Solid, like the rest of the level" []
@SolidClass = func_illusionary : "Drawn, but not solid" []

@SolidClass = aggro_volume : "An actor of any type, whose box is these brushes"
[
  spawn(string) : "Its type, such as base:gate"
  name(string) : "Its name, for scripts"
]

@BaseClass = Placed
[
  name(string) : "Its name, for scripts"
  angle(integer) : "The way that it faces"
]
@PointClass base(Placed) color(64 224 64) size(-16 -16 -24, 16 16 32) = info_player_start : "Where the player starts" []
@PointClass base(Placed) color(224 224 64) size(-4 -4 0, 4 4 8) = info_point : "A point, for aggro.world.points" []
@PointClass color(255 240 192) size(-8 -8 -8, 8 8 8) = light : "A light"
[
  light(integer) : "Its reach, in units" : 300
  _color(string) : "Red, green and blue" : "1 1 1"
]
@PointClass base(Placed) color(192 192 192) size(-13 -13 0, 13 13 58) = aggro_spawn : "An actor of any type"
[
  spawn(string) : "Its type, such as base:knight"
]
]]

-- A map gives these keys a meaning of its own, or one actor cannot have them.
local NOT_OFFERED = {}
for key in ("extends name yaw angle angles origin classname spawn targetname"):gmatch("%S+") do
  NOT_OFFERED[key] = true
end
local LISTS = { tags = true, senses = true }
local COLORS = { enemy = "224 64 64", player = "64 224 64" }

---The format has no escapes.
---@param text any
---@return string
local function quoted(text)
  return '"' .. tostring(text):gsub('"', "'"):gsub("\\", "/"):gsub("%c", " ") .. '"'
end

---@param key string
---@param value any
---@return string? # nil if a map cannot hold such a value
local function property(key, value)
  local kind = native.kind(value)
  if kind == "boolean" then
    return ('%s(choices) : "%s" : "%s" = [ "false" : "No" "true" : "Yes" ]'):format(key, key, value)
  elseif kind == "number" then
    local default = math.abs(value) < math.huge and (' : "%.10g"'):format(value) or ""
    return ('%s(float) : "%s"%s'):format(key, key, default)
  elseif kind == "vec3" then
    value = ("%g %g %g"):format(value.x, value.y, value.z)
  elseif kind == "table" and LISTS[key] then
    value = select(2, pcall(table.concat, value, ","))
  elseif kind ~= "string" then
    return nil
  end
  return ('%s(string) : "%s" : %s'):format(key, key, quoted(value))
end

---@param props table
---@return string
local function size(props)
  local half = props.box and props.box / 2 or { x = props.radius, z = props.radius }
  local function units(metres)
    return math.max(1, math.floor(metres * UNITS + 0.5))
  end
  local x, y = units(half.x), units(half.z)
  return ("size(-%d -%d 0, %d %d %d)"):format(x, y, x, y, units(props.height))
end

---@param type_info kernel.Type
---@return string
local function definition(type_info)
  local props, class = type_info.type.props, type_info.name:gsub(":", "__")
  local lines = {
    ("@PointClass base(Placed) color(%s) %s = %s : %s"):format(
      COLORS[props.team] or "64 160 224",
      size(props),
      (class:gsub("[^%w_]", "_")),
      quoted(type_info.name)
    ),
    "[",
  }
  -- A class's name cannot spell every type's.
  if class:find("[^%w_]") or class:gsub("__", ":", 1) ~= type_info.name then
    table.insert(
      lines,
      '  spawn(string) : "Its type; this must be set" : ' .. quoted(type_info.name)
    )
  end
  local values = plain.shallow(props)
  -- In a map, a bare name would belong to the map's own mod.
  values.model = props.model and mods.qualify(types.model_author(type_info), props.model)
  for key, value in native.pairs(values) do
    local offered = type(key) == "string" and key:find("^[%a_][%w_]*$") and not NOT_OFFERED[key]
    local line = offered and property(key, value)
    if line then table.insert(lines, "  " .. line) end
  end
  return table.concat(lines, "\n") .. "\n]\n"
end

---@param request kernel.ToolRequest
---@return boolean # false if a mod's error may have left a type out
function fgd.run(request)
  local parts = { FIXED }
  for _, type_info in native.pairs(modules.definitions.types) do
    table.insert(parts, definition(type_info))
  end
  local text = table.concat(parts, "\n")
  if not request.output then
    io.stdout:write(text)
  elseif error_log.errors[1] and external.absolute(request.output) then
    validate.fail("%s is as it was, since those errors may have left a type out", request.output)
  else
    validate.must(native.files.write(request.output, text))
  end
  return not error_log.errors[1]
end

return fgd
