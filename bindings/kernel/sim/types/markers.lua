-- Checks the `markers` prop against the clips of a model.
local native = require "kernel.native"
local validate = require "kernel.base.validate"

local markers = {}

local ROUNDING = 0.01 -- as `aggro model` shows a clip's length

---@param values table props
---@param clip any
---@param name any
---@return any
local function time_of(values, clip, name)
  local times = type(values.markers) == "table" and values.markers[clip]
  return type(times) == "table" and times[name]
end

---Whether a marker was written for a model that an heir, a patch or a spawn has since replaced.
---@param type_info kernel.Type?
---@param values table
---@param clip string
---@param name string
---@return boolean
local function is_left_over(type_info, values, clip, name)
  local function had_it(earlier)
    return earlier.model ~= values.model
      and time_of(earlier, clip, name) == time_of(values, clip, name)
  end
  while type_info do
    if had_it(type_info.type.props) then return true end
    for i = 2, #type_info.authors do
      if had_it(type_info.authors[i].before[1]) then return true end
    end
    type_info = type_info.parent
  end
  return false
end

---@param type_info kernel.Type
---@param values table its props, or those of one of its actors
---@param model string a path
---@return { message: string, name?: string, left_over?: boolean }[]
function markers.faults(type_info, values, model)
  local faults, lengths = {}, native.clip_lengths(model)
  for clip, times in native.pairs(values.markers) do
    local length = lengths[clip]
    if type(times) ~= "table" then
      local message = '%s: "markers" must be a table of clips, such as { swing = { hit = 0.4 } }'
      return { { message = message:format(type_info.name) } }
    end
    for name, seconds in native.pairs(length and times or {}) do
      local label = ('%s: the marker %s of "%s"'):format(type_info.name, validate.show(name), clip)
      if type(name) ~= "string" or type(seconds) ~= "number" or not (seconds >= 0) then -- luacheck: ignore 581
        table.insert(faults, { message = label .. " needs a name and seconds, such as hit = 0.4" })
      elseif seconds > length + ROUNDING then
        table.insert(faults, {
          message = ("%s is at %g s, past the end of that clip at %.2f s"):format(
            label,
            seconds,
            length
          ),
          name = name,
          left_over = is_left_over(type_info, values, clip, name),
        })
      end
    end
  end
  return faults
end

local sound_for = native.weak("k") ---@type table<table, string> the model, by a `markers` prop

---A marker that is left over from another model comes at its clip's end, and is no error.
---@param prop_set kernel.PropSet
---@param model string
function markers.check(prop_set, model)
  local times = prop_set.props.markers
  if sound_for[times] == model then return end
  for _, fault in ipairs(markers.faults(prop_set.type_info, prop_set.props, model)) do
    if not fault.left_over then validate.fail("%s", fault.message) end
  end
  sound_for[times] = model
end

return markers
