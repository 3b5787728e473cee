-- Builds the table that a level's file returns.
local scenery = require "parts.scenery"
local stonework = require "parts.stonework"

local plan = {}

local TRIM = "#a0968a"

---@class base.Plan
---@field level table
---@field seed? integer
---@field patches? integer
---@field towers? { foot: vec3, width: number }[]
local Plan = setmetatable({}, { __index = setmetatable(stonework, { __index = scenery }) })

---Several levels may start from one list.
---@param source? table
---@return table
local function copy_of(source)
  local copy = {}
  for key, value in pairs(source or {}) do
    copy[key] = value
  end
  return copy
end

---@param level? table its keys so far, such as `sky` or `points`
---@return base.Plan
function plan.new(level)
  level = level or {}
  for _, key in ipairs({ "boxes", "meshes", "points", "spawns" }) do
    level[key] = copy_of(level[key])
  end
  return setmetatable({ level = level }, { __index = Plan })
end

---@param min vec3
---@param max vec3
---@param color string
function Plan:box(min, max, color)
  table.insert(self.level.boxes, { min = min, max = max, color = color })
end

---A box with a cap that overhangs it.
---@param min vec3
---@param max vec3
---@param color string
function Plan:wall(min, max, color)
  self:box(min, max - vec3(0, 0.12, 0), color)
  self:box(vec3(min.x - 0.06, max.y - 0.12, min.z - 0.06), max + vec3(0.06, 0, 0.06), TRIM)
end

---A floor at height 0, with walls outside it that are `max.y` high.
---@param min vec3
---@param max vec3
---@param floor string
---@param walls string
function Plan:enclosure(min, max, floor, walls)
  local x0, z0, x1, z1, top = min.x, min.z, max.x, max.z, max.y
  self:box(vec3(x0 - 1, -1, z0 - 1), vec3(x1 + 1, 0, z1 + 1), floor)
  self:wall(vec3(x0 - 1, 0, z0 - 1), vec3(x1 + 1, top, z0), walls)
  self:wall(vec3(x0 - 1, 0, z1), vec3(x1 + 1, top, z1 + 1), walls)
  self:wall(vec3(x0 - 1, 0, z0), vec3(x0, top - 0.01, z1), walls)
  self:wall(vec3(x1, 0, z0), vec3(x1 + 1, top - 0.01, z1), walls)
end

---@param name string
---@param position vec3
---@param props? aggro.Props
function Plan:spawn(name, position, props)
  table.insert(self.level.spawns, { type = name, position = position, props = props })
end

---The player, facing +Z, with the gate to the hub behind it and a quest before it.
---@param position vec3
---@param text string
---@param clear string the type that must all be gone
function Plan:start(position, text, clear)
  self:spawn("base:player", position)
  self:spawn("base:gate", position - vec3(0, 0, 4.5))
  self:spawn("base:quest", position - vec3(0, 0, 4.5), { text = text, clear = clear })
end

return plan
