-- Writes the model of examples/warden: lua5.4 tools/models/examples/warden.lua FILE.
--
-- An iron guardian. It has no skin: each node carries a mesh of its own, so a plate of its armour
-- can be hidden, and is a hit zone of its own.
package.path = arg[0]:gsub("examples/warden%.lua$", "?.lua") .. ";" .. package.path
local P = require "palette"
local biped = require "biped"
local clip = require "clip"
local glb = require "glb"
local model = require "model"
local moves = require "moves"
local pose = require "pose"
local vector = require "vector"

---A piece from one joint to the next.
---@param m tools.Model
---@param from string
---@param to string
---@param radius number
local function strut(m, from, to, radius)
  local a, b = m.named[from].at, m.named[to].at
  m:on(from):ball(P.BRASS, a, { radius, radius, radius })
  m:tube(P.IRON, { { a[1], a[2], a[3], radius * 0.8 }, { b[1], b[2], b[3], radius * 1.05 } })
end

-- stylua: ignore
---@param m tools.Model
local function frame(m)
  m:on("head"):lathe(P.SLATE, { 0, 1.47, 0.02 }, {
    { 0, 0.1, 0.11 }, { 0.06, 0.14, 0.16 }, { 0.2, 0.14, 0.16, color = P.BRASS }, { 0.24, 0.12, 0.14 }, { 0.3, 0 },
  }, { sides = 6, keel = true })
  m:box(P.FLAME, { 0, 1.61, 0.15 }, { 0.17, 0.03, 0.06 })
  m:on("chest"):lathe(P.IRON, { 0, 0, 0 }, {
    { 0.96, 0.13, 0.1 }, { 1.12, 0.2, 0.13 }, { 1.38, 0.29, 0.15 }, { 1.48, 0.12, 0.1 },
  }, { sides = 8, square = 0.4 })
  m:on("pelvis"):box(P.SLATE, { 0, 0.89, 0 }, { 0.42, 0.18, 0.26 }, 0.8)
  model.both_sides(function(x, side)
    m:on("head"):spike(P.BONE, { x * 0.11, 1.67, 0 }, { x * 0.27, 1.88, 0.03 }, 0.045)
    strut(m, "leg" .. side, "shin" .. side, 0.095)
    strut(m, "shin" .. side, "foot" .. side, 0.09)
    biped.foot(m, side, P.SLATE, 0.1, 0.26)
    strut(m, "arm" .. side, "forearm" .. side, 0.085)
    m:ball(P.SLATE, { x * 0.38, 1.42, 0 }, { 0.14, 0.11, 0.15 })
    strut(m, "forearm" .. side, "hand" .. side, 0.075)
    biped.fist(m, side, P.SLATE, 0.095)
  end)
end

-- The core is in its chest, under the breastplate.
-- stylua: ignore
---@param m tools.Model
local function core_and_plate(m)
  m:node("core", "chest", { 0, 1.25, 0.13 })
  m:ball(P.FLAME, { 0, 1.25, 0.13 }, { 0.115, 0.115, 0.07 }, { sides = 8 })
  m:node("breastplate", "chest", { 0, 1.25, 0.2 })
  m:lathe(P.GOLD, { 0, 1.24, 0 }, {
    { 0.07, 0.27, 0.22 }, { 0.17, 0.28, 0.23, color = P.STEEL }, { 0.24, 0.21, 0.18 }, { 0.28, 0 },
  }, { axis = "z", sides = 8, square = 0.3 })
end

---A pose with the whole model carried forward, which is root motion.
---@param m tools.Model
---@param metres number
---@param bends tools.Pose
---@return tools.Pose
local function ahead(m, metres, bends)
  local way = { 0, 0, metres }
  local moved = pose.with(bends, { root_move = way })
  for _, foot in ipairs({ "foot_left_at", "foot_right_at" }) do
    moved[foot] = vector.add(bends[foot] or m.stance[foot], way)
  end
  return moved
end

-- stylua: ignore
---@param m tools.Model
local function lunge(m)
  local coiled = {
    hips_move = { 0, -0.2, -0.12 }, chest = { 8, -50 }, arm_right = { 25, 0, -25 }, forearm_right = { -50 },
    hand_right_aim = { 0, 5 }, arm_left = { -70 },
  }
  local flying = pose.with(coiled, {
    hips_move = { 0, 0.08, 0.05 }, chest = { 20, -35 }, foot_left_at = { 0.05, 0.3, 0.35 },
    foot_right_at = { -0.05, 0.25, -0.35 },
  })
  local thrust = moves.lunge({
    chest = { 22, 40 }, arm_right = { -85, 0, 5 }, forearm_right = { 35 }, hand_right_aim = { 14, 0 },
    arm_left = { 40, 0, 20 },
  })
  local arrived = ahead(m, 2, thrust)
  clip.keyed(m, "lunge", {
    { 0, {} }, { 0.35, coiled }, { 0.55, coiled }, { 0.75, ahead(m, 1.1, flying), blow = true },
    { 0.9, arrived }, { 1.4, arrived }, { 1.9, ahead(m, 2, {}) },
  })
end

---A level cut at a player's chest, from one side to the other.
---@param m tools.Model
---@param name string
---@param x integer the side that it starts on: -1 is its right
local function sweep(m, name, x)
  ---@param yaw number
  ---@return tools.Pose
  local function held_at(yaw)
    return {
      hips_move = { 0, -0.14, 0.05 },
      chest = { 14, yaw * 0.6 + 20 },
      arm_right = { -62, 0, -5 },
      forearm_right = { 30 },
      hand_right_aim = { 14, yaw },
    }
  end
  local back, through = held_at(x * 100), held_at(-x * 85)
  clip.keyed(m, name, {
    { 0, {} },
    { 0.3, back },
    { 0.45, back },
    { 0.62, through, blow = true },
    { 0.75, through },
    { 1.1, {} },
  })
end

local m = model.new()
biped.skeleton(m, { hip = { 0.14, 0.86 }, shoulder = { 0.36, 1.38 }, arm = 0.62, hunch = 4 })
m.skinned = false
frame(m)
core_and_plate(m)
m.stance.hand_right_aim = { -35, -8 }
moves.basics(m, 0.18)
-- stylua: ignore
moves.gait(m, "walk", { speed = 1.6, seconds = 0.9, down = 0.55, lift = 0.1, bob = 0.025, lean = 5, arms = { 14, 8 } })
lunge(m)
sweep(m, "sweep", -1)
sweep(m, "backsweep", 1)
moves.cut(m, "chop", 0.7, 0.9)
clip.held(m, "parry", { 0.1, 0.55, 0.8 }, {
  hips_move = { 0, -0.08, -0.04 },
  arm_right = { -55, 20 },
  forearm_right = { -35 },
  hand_right_aim = { -35, 85 },
})
clip.held(m, "stagger", { 0.2, 1.5, 2 }, {
  hips_move = { 0, -0.3, -0.1 },
  chest = { -22 },
  head_aim = { -30, 15 },
  arm_left = { 15, 0, 35 },
  arm_right = { 15, 0, -35 },
  hand_right_aim = { 15, -60 },
})

local file = assert(io.open(assert(arg[1], "usage: warden.lua FILE"), "wb"))
assert(file:write(glb.bytes(m)))
assert(file:close())
