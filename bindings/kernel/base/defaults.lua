-- What a prop reads as when neither the actor nor its type has it. C, scripts and the tools all
-- read props through this, so they agree.
local defaults = {}

local FIXED = {
  scale = 1,
  yaw = 0,
  movement = "walk",
  speed = 2,
  acceleration = 20,
  turn_speed = 540,
  solid = true,
  blocks_nav = false,
  sight_range = 20,
  sight_fov = 360,
  sight_fov_vertical = 180,
  sight_through_walls = false,
}

---@param props table
---@return vec3? # nil for a capsule, and for a wrong value, which C then names
local function box_of(props)
  return getmetatable(props.box) == "vec3" and props.box or nil
end

---@type table<string, fun(props: table): any>
local DERIVED = {}

function DERIVED.radius(props)
  local box = box_of(props)
  return box and math.max(box.x / 2, box.z / 2, 0.01) or 0.4
end

function DERIVED.height(props)
  local box = box_of(props)
  return box and math.max(box.y, 0.01) or 1.8
end

function DERIVED.mass(props)
  return props.movement == "body" and 10 or 80
end

function DERIVED.hearing_range(props)
  return type(props.senses) == "table" and props.senses[1] and 20 or 0
end

-- Things hide what is behind them. Fighters do not, even those that stay put, such as turrets.
function DERIVED.blocks_sight(props)
  if props.movement == "body" then return true end
  if not props.solid then return false end
  if props.movement ~= "none" then return props.box ~= nil and not props.health end
  return props.box ~= nil or props.team == "neutral" or props.blocks_nav == true
end

-- The props that other props' defaults follow.
defaults.DECIDING = {
  blocks_nav = true,
  box = true,
  health = true,
  movement = true,
  senses = true,
  solid = true,
  team = true,
}

---@param props table
---@param key any
---@return any
function defaults.of(props, key)
  local derive = DERIVED[key]
  if derive then return derive(props) end
  return FIXED[key]
end

defaults.meta = { __index = defaults.of, __metatable = "props" }

return defaults
