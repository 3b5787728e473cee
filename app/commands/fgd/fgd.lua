-- aggro fgd: every type as an entity that TrenchBroom can place.
local error_log = require "kernel.base.error_log"
local external = require "kernel.external.external"
local fixed_classes = require "commands.fgd.fixed_classes"
local mods = require "kernel.mods.mods"
local modules = require "kernel.mods.modules"
local native = require "kernel.native"
local piece_fields = require "analysis.piece_fields"
local plain = require "kernel.base.plain"
local types = require "kernel.sim.types.types"
local validate = require "kernel.base.validate"

local fgd = {}

local UNITS = 32 -- to a metre

-- A map gives these keys a meaning of its own, or one actor cannot have them.
local NOT_OFFERED = {}
for key in ("extends name yaw angle angles origin classname spawn targetname"):gmatch("%S+") do
  NOT_OFFERED[key] = true
end
local LISTS = { tags = true, senses = true }
local LINKS = { actors = true, place = true }
local COLORS = { enemy = "224 64 64", player = "64 224 64" }

---The format has no escapes.
---@param text any
---@return string
local function quoted(text)
  return '"' .. tostring(text):gsub('"', "'"):gsub("\\", "/"):gsub("%c", " ") .. '"'
end

---@param key string
---@param value any
---@param meaning? string
---@return string? # nil if a map cannot hold such a value
local function property(key, value, meaning)
  local kind, label = native.kind(value), quoted(meaning or key)
  if kind == "boolean" then
    return ('%s(choices) : %s : "%s" = [ "false" : "No" "true" : "Yes" ]'):format(key, label, value)
  elseif kind == "number" then
    local default = math.abs(value) < math.huge and (' : "%.10g"'):format(value) or ""
    return ("%s(float) : %s%s"):format(key, label, default)
  elseif kind == "vec3" then
    value = ("%g %g %g"):format(value.x, value.y, value.z)
  elseif kind == "table" and LISTS[key] then
    value = select(2, pcall(table.concat, value, ","))
  elseif kind ~= "string" then
    return nil
  end
  return ("%s(string) : %s : %s"):format(key, label, quoted(value))
end

---@param field pieces.Field
---@param value any its default
---@return string
local function piece_property(field, value)
  local key, kind, meaning = table.unpack(field)
  local is_plain = not LINKS[kind] and (kind ~= "number" or type(value) == "number")
  if kind == "flag" then value = value or false end
  if kind == "text" and type(value) == "number" then value = tostring(value) end
  local form = LINKS[kind] and "target_destination" or kind == "number" and "float" or "string"
  return is_plain and property(key, value, meaning)
    or ("%s(%s) : %s"):format(key, form, quoted(meaning))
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
---@param piece? pieces.Entry
---@return string
local function class_kind(type_info, piece)
  local props = type_info.type.props
  if piece and piece.brushes then return "@SolidClass base(Wired)" end
  local color = COLORS[props.team] or piece and "224 160 64" or "64 160 224"
  return ("@PointClass base(%s) color(%s) %s"):format(
    piece and "PlacedWired" or "Placed",
    color,
    size(props)
  )
end

---A piece offers the props that its catalog lists, and any that a mod's type adds to it.
---@param type_info kernel.Type
---@param piece? pieces.Entry
---@param library? kernel.Type the piece that it is or extends
---@return string[]
local function properties(type_info, piece, library)
  local props, lines = type_info.type.props, {}
  local values = plain.shallow(props)
  -- In a map, a bare name would belong to the map's own mod.
  values.model = props.model and mods.qualify(types.model_author(type_info), props.model)
  for key in next, library and library.type.props or {} do
    values[key] = nil
  end
  for _, field in ipairs(piece or {}) do
    values[field[1]] = nil
    table.insert(lines, "  " .. piece_property(field, rawget(props, field[1])))
  end
  for key, value in native.pairs(values) do
    local offered = type(key) == "string" and key:find("^[%a_][%w_]*$") and not NOT_OFFERED[key]
    local line = offered and property(key, value)
    if line then table.insert(lines, "  " .. line) end
  end
  return lines
end

---@param type_info kernel.Type
---@return string
local function definition(type_info)
  local class, piece, library = type_info.name:gsub(":", "__"), piece_fields.of(type_info)
  local name, kind = class:gsub("[^%w_]", "_"), class_kind(type_info, piece)
  local lines = { ("%s = %s : %s"):format(kind, name, quoted(type_info.name)), "[" }
  -- A class's name cannot spell every type's.
  if class:find("[^%w_]") or class:gsub("__", ":", 1) ~= type_info.name then
    table.insert(
      lines,
      '  spawn(string) : "Its type; this must be set" : ' .. quoted(type_info.name)
    )
  end
  local own = properties(type_info, piece, library)
  table.move(own, 1, #own, #lines + 1, lines)
  return table.concat(lines, "\n") .. "\n]\n"
end

---@param request kernel.ToolRequest
---@return boolean # false if a mod's error may have left a type out
function fgd.run(request)
  local parts = { fixed_classes }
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
