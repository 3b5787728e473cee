-- The robot: a round boiler on a bird's legs, with one great eye and a gun at each side.
local P = require "palette"
local biped = require "biped"
local clip = require "clip"
local gait = require "gait"
local model = require "model"

-- stylua: ignore
---@param m tools.Model
local function hull(m)
  m:node("body", "root", { 0, 0.85, 0 })
  m:lathe(P.IRON, { 0, 0, -0.04 }, {
    { 0.74, 0.12 }, { 0.84, 0.21, 0.19 }, { 0.92, 0.2, 0.19, color = P.RUST }, { 1, 0.27, 0.25, color = P.ORANGE },
    { 1.24, 0.33, 0.3, color = P.WHITE }, { 1.31, 0.32, 0.29, color = P.ORANGE }, { 1.42, 0.22, 0.2, color = P.IRON },
    { 1.42, 0.1 }, { 1.5, 0.09 },
  }, { sides = 8 })
  m:box(P.INK, { 0, 1.12, 0.2 }, { 0.17, 0.17, 0.06 })
  for bar = -1, 1 do
    m:box(P.FLAME, { 0, 1.12 + bar * 0.048, 0.225 }, { 0.13, 0.02, 0.02 })
  end
  m:node("head", "body", { 0, 1.48, 0 })
  m:lathe(P.WHITE, { 0, 1.48, -0.03 }, {
    { 0, 0.16 }, { 0.08, 0.23, 0.22 }, { 0.2, 0.225, 0.215, color = P.ORANGE }, { 0.29, 0.15 }, { 0.32, 0 },
  }, { sides = 8 })
  m:lathe(P.IRON, { 0, 1.62, 0.1 }, {
    { 0, 0.135 }, { 0.12, 0.13, color = P.INK }, { 0.1, 0.08, color = P.SPARK }, { 0.135, 0 },
  }, { axis = "z", sides = 8, open = true })
  m:spike(P.IRON, { 0.12, 1.72, -0.1 }, { 0.16, 2.04, -0.14 }, 0.018)
  m:ball(P.FLAME, { 0.158, 2.02, -0.138 }, { 0.03 }, { sides = 4 })
  m:node("eye", "head", { 0, 1.63, 0.2 })
end

-- stylua: ignore
---@param m tools.Model
---@param x integer
---@param side string
local function limbs(m, x, side)
  m:on("body"):tube(P.SLATE, {
    { x * 0.13, 1.1, -0.27, 0.055 }, { x * 0.15, 1.25, -0.38, 0.055 }, { x * 0.16, 1.56, -0.4, 0.065, color = P.INK },
  }, { sides = 5 })
  m:node("gun" .. side, "body", { x * 0.36, 1.2, -0.02 })
  m:lathe(P.WHITE, { x * 0.39, 1.2, 0 }, {
    { -0.22, 0.07, 0.09 }, { -0.14, 0.125, 0.16, color = P.ORANGE }, { 0.04, 0.125, 0.16, color = P.IRON },
    { 0.12, 0.08, 0.1, shift = -0.02 },
  }, { axis = "z" })
  m:tube(P.SLATE, {
    { x * 0.37, 1.17, 0.08, 0.055 }, { x * 0.325, 1.155, 0.29, 0.05, color = P.IRON }, { x * 0.32, 1.153, 0.3, 0.075 },
    { x * 0.304, 1.15, 0.39, 0.07, color = P.INK },
  })
  m:spike(P.SPARK, { x * 0.304, 1.15, 0.385 }, { x * 0.3, 1.15, 0.41 }, 0.04)
  m:node("muzzle" .. side, "gun" .. side, { x * 0.3, 1.15, 0.38 })
  local at = x * 0.22
  m:leg(side, "body", { { at, 0.82, 0 }, { at, 0.5, -0.26 }, { at, 0.1, 0 } }, { 0, 0, -1 }, (1 - x) / 4)
  biped.limb(m, "foot" .. side, {
    { -0.2, 0.03, color = P.ORANGE }, { 0.05, 0.115 }, { 0.75, 0.07, color = P.IRON }, { 1, 0.075 },
    { 1.25, 0.05, color = P.STEEL }, { 1.6, 0.032, color = P.WHITE }, { 1.62, 0.07 }, { 1.98, 0.055 },
  })
  m:on("foot" .. side):lathe(P.IRON, { at, 0, 0 }, { { 0, 0.11 }, { 0.09, 0.09 }, { 0.14, 0.04 } })
  for _, toe in ipairs({ { 0.1, 0.26 }, { -0.1, 0.26 }, { 0, -0.22 } }) do
    m:spike(P.SLATE, { at, 0.06, 0 }, { at + toe[1], 0, toe[2] }, 0.075)
  end
end

---@param swing number
---@param lag number
---@return tools.Pose
local function waddle(swing, lag)
  local guns = { 6 + 4 * swing * lag }
  return {
    body = { 2, 3 * swing, 3 * lag },
    head = { 0, 0, -3 * lag },
    gun_left = guns,
    gun_right = guns,
  }
end

-- stylua: ignore
---@param m tools.Model
local function robot(m)
  m.skinned = true
  hull(m)
  model.both_sides(function(x, side)
    limbs(m, x, side)
  end)
  clip.cycle(m, "idle", 3, function(sine, cosine)
    local guns = { 20 + 3 * sine }
    return { body_move = { 0, 0.012 * (sine - 1), 0 }, head = { 0, 9 * cosine }, gun_left = guns, gun_right = guns }
  end)
  gait.add(m, "walk", {
    speed = 1, seconds = 1, down = 0.6, lift = 0.14, bob = 0.015, body = waddle,
  }, { 45, 90, 270, 315 })
  gait.add(m, "run", { speed = 3, seconds = 0.6, down = 0.4, lift = 0.22, bob = -0.02, body = waddle })
  -- Its muzzles are still while it aims, since its shots leave from them.
  for pitch = -60, 60, 15 do
    local name = pitch == 0 and "attack" or ("attack_%s_%d"):format(pitch > 0 and "up" or "down", math.abs(pitch))
    clip.cycle(m, name, 1, function(sine)
      return {
        foot_left_at = { 0.08, 0, 0.1 }, foot_right_at = { -0.08, 0, -0.1 }, head = { 4 - pitch / 2, 0, 2 * sine },
        gun_left = { -pitch }, gun_right = { -pitch },
      }
    end)
  end
  local kicked = { gun_left_move = { 0, 0, -0.14 }, gun_right_move = { 0, 0, -0.14 } }
  clip.keyed(m, "recoil", { { 0, {} }, { 0.04, kicked }, { 0.3, {} } })
  clip.keyed(m, "hit", { { 0, {} }, { 0.07, { head = { -18, 0, 12 } } }, { 0.3, {} } })
  local wrecked = {
    body = { 22, 10, 24 }, body_move = { -0.08, -0.66, 0.12 }, head = { 28, 35, 15 },
    gun_left = { 60 }, gun_right = { 35 },
  }
  clip.keyed(m, "death", {
    { 0, {} }, { 0.2, { body = { -16 }, head = { -25 }, head_move = { 0, 0.14, 0 },
    gun_left = { -40 }, gun_right = { -55 } } },
    { 0.7, wrecked, blow = true },
  })
end

return { robot = robot }
