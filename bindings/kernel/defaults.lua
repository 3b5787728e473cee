-- What a prop reads as when neither the actor nor its type has it.
local defaults = {}

local FIXED = {
  scale = 1,
  yaw = 0,
  movement = "walk",
  speed = 2,
  acceleration = 20,
  turn_speed = 540,
  solid = true,
  sight_range = 20,
  sight_fov = 360,
  sight_fov_vertical = 180,
  sight_through_walls = false,
}

---@param props table
---@param key any
---@return any
function defaults.of(props, key)
  if key ~= "radius" and key ~= "height" then return FIXED[key] end
  local box = rawget(props, "box")
  if getmetatable(box) ~= "vec3" then return key == "radius" and 0.4 or 1.8 end
  return math.max(key == "radius" and math.max(box.x, box.z) / 2 or box.y, 0.01)
end

defaults.meta = { __index = defaults.of, __metatable = "props" }

return defaults
