-- The battle's foot soldiers, in each army's colour: a kettle hat and a tabard, in few triangles.
local P = require "palette"
local biped = require "biped"
local clip = require "clip"
local model = require "model"
local moves = require "moves"

-- stylua: ignore
---@param m tools.Model
---@param cloth tools.Color
local function figure(m, cloth)
  m:on("head"):lathe(P.SKIN, { 0, 1.45, 0.01 }, {
    { 0, 0.08 }, { 0.08, 0.125 }, { 0.2, 0.125, color = P.IRON }, { 0.19, 0.25, color = P.STEEL },
    { 0.24, 0.14, color = cloth }, { 0.28, 0.13, color = P.SILVER }, { 0.37, 0 },
  }, { sides = 6 })
  m:box(P.INK, { 0, 1.6, 0.115 }, { 0.13, 0.025, 0.03 })
  m:on("chest"):lathe(cloth, { 0, 0, 0 }, {
    { 0.96, 0.17, 0.13, on = "hips" }, { 1.3, 0.24, 0.18 }, { 1.43, 0.2, 0.13, color = P.SLATE }, { 1.47, 0.07 },
  }, { sides = 6, open = true })
  m:box(P.WHITE, { 0, 1.24, 0 }, { 0.07, 0.3, 0.36 })
  m:on("hips"):lathe(cloth, { 0, 0, 0 }, {
    { 0.64, 0.27, 0.19, on = biped.hem }, { 0.92, 0.2, 0.15, color = P.LEATHER }, { 0.99, 0.185, 0.145 },
  }, { sides = 6 })
  model.both_sides(function(_, side)
    biped.limb(m, "foot" .. side, { { 0.2, 0.09, color = P.SAND }, { 1, 0.075, color = P.LEATHER }, { 1.95, 0.06 } })
    biped.foot(m, side, P.LEATHER, 0.07, 0.22)
    biped.limb(m, "hand" .. side, { { -0.1, 0.085, color = cloth }, { 1, 0.06, color = P.SLATE }, { 1.85, 0.05 } })
    biped.fist(m, side, P.SKIN, 0.06)
  end)
end

-- stylua: ignore
---@param cloth tools.Color
---@return fun(m: tools.Model)
local function soldier(cloth)
  return function(m)
    biped.skeleton(m, { hip = { 0.11, 0.86 }, shoulder = { 0.26, 1.37 }, arm = 0.58 })
    figure(m, cloth)
    m.stance.hand_right_aim = { -35, -8 }
    moves.basics(m, 0.18)
    moves.gait(m, "run", {
      speed = 2.7, seconds = 0.66, down = 0.35, lift = 0.2, bob = -0.025, lean = 9, arms = { 20, 24 },
    })
    moves.cut(m, "attack", 0.45, 0.6)
    clip.held(m, "shoot", { 0.3, 0.9, 1.3 }, {
      chest = { -14, -30 }, head_aim = { -25 }, arm_left = { -112, 20 }, forearm_left = { -5 }, hand_left_aim = { -30 },
      arm_right = { -85, 20, -25 }, forearm_right = { -120 },
    })
  end
end

-- stylua: ignore
---@param m tools.Model
local function bow(m)
  m:tube(P.WOOD, {
    { 0, -0.72, -0.2, 0.01 }, { 0, -0.4, -0.04, 0.02 }, { 0, 0, 0.02, 0.026 }, { 0, 0.4, -0.04, 0.02 },
    { 0, 0.72, -0.2, 0.01 },
  }, { sides = 4 })
  m:box(P.BONE, { 0, 0, -0.2 }, { 0.008, 1.42, 0.008 })
end

---@param m tools.Model
local function arrow(m)
  m:box(P.LEATHER, { 0, 0, -0.35 }, { 0.03, 0.03, 0.8 })
  m:spike(P.STEEL, { 0, 0, 0.04 }, { 0, 0, 0.18 }, 0.04)
  m:spike(P.WHITE, { 0, 0, -0.78 }, { 0, 0, -0.55 }, 0.06)
end

return { soldier_red = soldier(P.RED), soldier_blue = soldier(P.BLUE), bow = bow, arrow = arrow }
