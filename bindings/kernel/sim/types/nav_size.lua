-- Describes a walker to `aggro.nav` by its props, for tools that have no actor.
local defaults = require "kernel.base.defaults"

local nav_size = {}

---@param props table
---@return aggro.Size
function nav_size.of(props)
  local size = {}
  for _, key in ipairs({ "radius", "height" }) do
    size[key] = props[key] or defaults.of(props, key)
  end
  -- Any other value is a mod's own data.
  for _, key in ipairs({ "jump_height", "jump_distance", "drop_height" }) do
    size[key] = type(props[key]) == "number" and props[key] > 0 and props[key] or nil
  end
  return size
end

return nav_size
