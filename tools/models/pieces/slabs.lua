-- The pieces that are stretched to fill a box. Each is made at a usual size, with its details well
-- inside its outline, so that it bears stretching.
local P = require "palette"
local model = require "model"
local vector = require "vector"

---@type table<string, fun(m: tools.Model)>
local slabs = {}

---@param m tools.Model
---@param at number[] on a face that looks along +Z
local function rivet(m, at)
  m:spike(P.STEEL, at, { at[1], at[2], at[3] + 0.02 }, 0.04)
end

---@param m tools.Model
---@param build function draws on the side that faces +Z
local function both_faces(m, build)
  build()
  m:placed({ 0, 0, 0 }, { 0, 180 }, build)
end

function slabs.door(m)
  m.grain = 0.05
  m:box(P.SLATE, { 0, 1.3, 0 }, { 1.8, 2.4, 0.14 })
  for _, y in ipairs({ 0.1, 1.3, 2.5 }) do
    m:box(P.IRON, { 0, y, 0 }, { 1.64, 0.2, 0.2 })
  end
  model.both_sides(function(x)
    m:box(P.IRON, { x * 0.91, 1.3, 0 }, { 0.18, 2.6, 0.2 })
  end)
  both_faces(m, function()
    for y = 0.1, 2.51, 0.4 do
      rivet(m, { -0.91, y, 0.1 })
      rivet(m, { 0.91, y, 0.1 })
    end
    for _, y in ipairs({ 0.7, 1.9 }) do
      for x = -0.54, 0.55, 0.54 do
        m:box(vector.mix(P.SLATE, P.STEEL, 0.3), { x, y, 0.07 }, { 0.42, 0.84, 0.03 })
      end
    end
    local boss = { { 0.1, 0.26 }, { 0.115, 0.2, color = P.GOLD }, { 0.12, 0.08 } }
    m:lathe(P.BRASS, { 0, 1.3, 0 }, boss, { axis = "z", sides = 8 })
  end)
end

-- Its hinges are at -X.
function slabs.door_hinged(m)
  m.grain = 0.06
  for plank = -2, 2 do
    local color = vector.mix(P.WOOD, P.PINE_WOOD, plank % 2 * 0.25)
    m:box(color, { plank * 0.282, 1.2, 0 }, { 0.272, 2.4, 0.1 })
  end
  m:box(P.LEATHER, { 0, 1.2, 0 }, { 1.38, 2.38, 0.06 })
  for _, y in ipairs({ 0.45, 1.95 }) do
    m:box(P.IRON, { -0.1, y, 0 }, { 1.16, 0.14, 0.12 })
    m:box(P.IRON, { -0.655, y, 0 }, { 0.1, 0.32, 0.15 })
    for x = -0.4, 0.41, 0.27 do
      both_faces(m, function()
        rivet(m, { x, y, 0.06 })
      end)
    end
  end
  m:box(P.BRASS, { 0.52, 1.1, 0 }, { 0.14, 0.32, 0.12 })
  m:box(P.GOLD, { 0.48, 1.16, 0 }, { 0.18, 0.05, 0.16 })
  m:box(P.INK, { 0.52, 1.03, 0 }, { 0.035, 0.08, 0.125 })
end

---A frame of 2 m by 2 m and 0.3 m deep.
---@param m tools.Model
---@param paint fun(block: integer): tools.Color for each part of its rim
local function frame(m, paint)
  m:box(P.INK, { 0, 0.13, 0 }, { 1.7, 0.26, 1.7 }, 1.1)
  for yaw = 0, 270, 90 do
    m:placed({ 0, 0, 0 }, { 0, yaw }, function()
      m:box(P.IRON, { 0.92, 0.15, 0.92 }, { 0.16, 0.3, 0.16 })
      for block = -3, 3 do
        m:box(paint(block), { block * 0.24, 0.2, 0.92 }, { 0.24, 0.2, 0.16 })
      end
    end)
  end
end

function slabs.lift(m)
  frame(m, function(block)
    return block % 2 == 0 and P.IRON or P.GOLD
  end)
  for x = -1, 1 do
    for z = -1, 1 do
      local color = vector.mix(P.SLATE, P.STEEL, (x + z) % 2 * 0.25)
      m:box(color, { x * 0.56, 0.275, z * 0.56 }, { 0.55, 0.05, 0.55 }, 0.96)
    end
  end
end

function slabs.platform(m)
  m.grain = 0.05
  frame(m, function(block)
    return block == 0 and P.BRASS or P.WOOD
  end)
  for plank = -2.5, 2.5 do
    m:box(P.PINE_WOOD, { 0, 0.275, plank * 0.28 }, { 1.68, 0.05, 0.265 })
  end
end

return slabs
