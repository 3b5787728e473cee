-- The robot.
local model = require "model"
local palette = require "palette"

local STEEL, DARK, ORANGE = palette.STEEL, palette.DARK, "#e8792b"

---@type table<string, fun(m: tools.Model)>
local machines = {}

---@param m tools.Model
local function robot_body(m)
  m:node("body", "root", { 0, 0.76, 0 })
  m:box(DARK, { 0, 0.76, 0 }, { 0.6, 0.14, 0.3 })
  m:box(ORANGE, { 0, 1.11, 0 }, { 0.52, 0.56, 0.38 }, 1.25)
  m:box(STEEL, { 0, 1.1, 0.22 }, { 0.24, 0.22, 0.04 })
  m:turned(DARK, { 0, 1.39, 0 }, { { 0, 0.09 }, { 0.1, 0.09 } })
  model.both_sides(function(x, side)
    m:on("body"):box(STEEL, { x * 0.42, 1.27, 0 }, { 0.18, 0.24, 0.3 }, 0.8)
    m:node("leg" .. side, "body", { x * 0.24, 0.74, 0 })
    m:turned(STEEL, { x * 0.24, 0.2, 0 }, { { 0, 0.06 }, { 0.53, 0.08 } })
    m:box(DARK, { x * 0.24, 0.11, 0.03 }, { 0.2, 0.22, 0.5 }, 0.75)
    local breech = { x * 0.3, 1.15, -0.02 }
    m:node("gun" .. side, "body", breech)
    m:turned(DARK, breech, { { 0, 0.1 }, { 0.25, 0.1 }, { 0.27, 0.055 }, { 0.42, 0.055 } }, "z")
    m:node("muzzle" .. side, "gun" .. side, { x * 0.3, 1.15, 0.38 })
  end)
  m:node("head", "body", { 0, 1.48, 0 })
  m:box(ORANGE, { 0, 1.62, 0 }, { 0.44, 0.3, 0.36 }, 0.85)
  m:box(DARK, { 0, 1.63, 0.16 }, { 0.34, 0.13, 0.04 })
  m:turned("#5ff2ff", { 0, 1.63, 0.17 }, { { 0, 0.06 }, { 0.03, 0.05 } }, "z")
  m:turned(DARK, { 0.13, 1.77, -0.08 }, { { 0, 0.012 }, { 0.2, 0.012 } })
  m:node("eye", "head", { 0, 1.63, 0.2 })
end

function machines.robot(m)
  robot_body(m)
  m:cycle("idle", 3, function(sine)
    return { gun_left = { 18 + 3 * sine }, gun_right = { 18 + 3 * sine } }
  end)
  for _, gait in ipairs({ { "walk", 1.1 }, { "run", 0.6 } }) do
    m:cycle(gait[1], gait[2], function(sine)
      return { leg_left = { 22 * sine }, leg_right = { -22 * sine } }
    end)
  end
  m:cycle("attack", 1, function()
    return { leg_left = { -8 }, leg_right = { 8 } }
  end)
  m:clip("hit", { { 0, {} }, { 0.08, { head = { -15 } } }, { 0.3, {} } })
  local fallen = { body = { -88, move = { 0, -0.52, -0.4 } }, head = { 0, 50 }, leg_left = { -25 } }
  m:clip("death", { { 0, {} }, { 0.3, { body = { -15 }, head = { 20 } } }, { 0.7, fallen } })
end

return machines
