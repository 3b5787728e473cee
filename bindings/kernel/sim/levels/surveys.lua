-- What a map holds, as it is placed in a level. See runtime/content/map/survey.h.
local native = require "kernel.native"
local plain = require "kernel.base.plain"

---@class kernel.Block a box that stands at its position
---@field position vec3
---@field size vec3
---@field yaw number

---@class kernel.Entity
---@field class string
---@field line integer
---@field keys table
---@field position vec3
---@field yaw number
---@field direction vec3 of its `angle`
---@field aimed boolean it has an `angle`
---@field bounds? kernel.Block round its brushes, and square to the map
---@field box? kernel.Block the same, but turned if they are
---@field blocks? kernel.Block[] one for each brush, if they do not fill the box
---@field lamp? { color: vec3, strength: number, range: number } the light that it gives
---@field absent? boolean it names a type, and is left out at this difficulty
---@field fate? "kept"|"cut out"|"dropped" what is to become of its brushes or light

---@class kernel.Liquid
---@field texture string
---@field bounds kernel.Block
---@field planes { normal: vec3, point: vec3 }[] its faces that are not those of `bounds`

---@class kernel.Survey
---@field keys table the worldspawn's
---@field entities kernel.Entity[]
---@field liquids kernel.Liquid[]

---@alias kernel.Site { position: vec3, yaw: number, scale: vec3 }

local surveys = {}

---@param a vec3
---@param b vec3
---@return vec3
local function times(a, b)
  return native.vec3(a.x * b.x, a.y * b.y, a.z * b.z)
end

---@param site kernel.Site
---@param point vec3
---@return vec3
local function place(site, point)
  return site.position + times(point, site.scale):rotated(site.yaw)
end

---@param site kernel.Site
---@param block kernel.Block
---@return kernel.Block
local function place_block(site, block)
  local size = times(block.size, site.scale)
  return { position = place(site, block.position), size = size, yaw = block.yaw + site.yaw }
end

---@param site kernel.Site
---@param part { min: vec3, max: vec3 }
---@return kernel.Block
local function bounds_of(site, part)
  local size = part.max - part.min
  return place_block(site, { position = part.min + size:flat() / 2, size = size, yaw = 0 })
end

---@param site kernel.Site
---@param entity table
---@return kernel.Entity
local function place_entity(site, entity)
  local placed = {
    class = entity.class,
    line = entity.line,
    keys = plain.shallow(entity.keys),
    position = place(site, entity.position),
    yaw = entity.yaw + site.yaw,
    direction = (entity.direction or native.vec3(1, 0, 0)):rotated(site.yaw),
    lamp = entity.lamp,
    aimed = entity.direction ~= nil,
    bounds = entity.box and bounds_of(site, entity),
    box = entity.box and place_block(site, entity.box),
    blocks = entity.blocks and {},
  }
  for i, block in ipairs(entity.blocks or {}) do
    placed.blocks[i] = place_block(site, block)
  end
  if placed.box then placed.position = placed.bounds.position end
  return placed
end

---@param site kernel.Site
---@param liquid table
---@return kernel.Liquid
local function place_liquid(site, liquid)
  local scale, planes = site.scale, {}
  local inverse = native.vec3(1 / scale.x, 1 / scale.y, 1 / scale.z)
  for i, plane in ipairs(liquid.planes) do
    local normal = times(plane.normal, inverse):rotated(site.yaw):normalized()
    planes[i] = { normal = normal, point = place(site, plane.point) }
  end
  return { texture = liquid.texture, bounds = bounds_of(site, liquid), planes = planes }
end

---@param survey table as `native.map.survey` gives it
---@param site kernel.Site
---@return kernel.Survey
function surveys.place(survey, site)
  local placed = { keys = plain.shallow(survey.keys), entities = {}, liquids = {} }
  for i, entity in ipairs(survey.entities) do
    placed.entities[i] = place_entity(site, entity)
  end
  for i, liquid in ipairs(survey.liquids) do
    placed.liquids[i] = place_liquid(site, liquid)
  end
  return placed
end

return surveys
