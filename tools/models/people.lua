-- The knight and the player.
local biped = require "biped"
local palette = require "palette"

local STEEL, DARK, WOOD = palette.STEEL, palette.DARK, palette.WOOD

---@type table<string, fun(m: tools.Model)>
local people = {}

function people.knight(m)
  biped.body(m, { limbs = STEEL, coat = "#2d55b0", ends = DARK, girth = 1 })
  m:turned(STEEL, { 0, 1.45, 0 }, { { 0, 0.16 }, { 0.25, 0.17 }, { 0.35, 0.08 } })
  m:box(DARK, { 0, 1.64, 0.15 }, { 0.2, 0.04, 0.04 })
  m:box("#d03a3a", { 0, 1.86, -0.05 }, { 0.05, 0.16, 0.2 }, 1.5)
  m:on("hips"):box(WOOD, { 0, 0.98, 0 }, { 0.43, 0.06, 0.29 })
  biped.shield_strap(m)
  biped.clips(m)
  biped.guard(m)
  biped.gait(m, "jog", 0.75, 36, 8)
  biped.gait(m, "backpedal", 0.55, -34, -6)
  biped.blow(m, "attack", { "_right" }, 0.45, 0.6)
  biped.shout(m, "alert", 0.6)
end

function people.player(m)
  biped.body(m, { limbs = "#56606e", coat = "#3f8f62", ends = WOOD, girth = 1 })
  m:box("#d9a988", { 0, 1.6, 0 }, { 0.24, 0.26, 0.24 })
  m:box("#2f6b4a", { 0, 1.74, -0.01 }, { 0.3, 0.12, 0.3 }, 0.7)
  m:on("chest"):box(WOOD, { 0, 1.22, -0.2 }, { 0.3, 0.34, 0.12 }, 0.85)
  m:node("shoulder", "chest", { -0.22, 1.36, 0.15 })
  m.stance.forearm_right, m.stance.hand_right = { -95 }, { 40 }
  biped.shield_strap(m)
  biped.clips(m)
  biped.guard(m)
  biped.gait(m, "sneak", 1.2, 20, 22, 35)
  biped.gait(m, "backpedal", 0.8, -26, -5)
  biped.blow(m, "attack", { "_right" }, 0.3, 0.4)
  m:cycle("idle_nervous", 1.6, function(sine, cosine)
    return {
      hips = { move = { 0.02 * cosine, -0.04, 0 } },
      chest = { 8, 6 * sine },
      head = { 0, 40 * sine },
      arm_left = { -25 },
      leg_left = { -18 },
      leg_right = { -18 },
      shin_left = { 36 },
      shin_right = { 36 },
    }
  end)
  local tucked =
    { leg_left = { -50 }, shin_left = { 80 }, shin_right = { 45 }, arm_left = { 0, 0, 35 } }
  m:clip("jump", { { 0, {} }, { 0.2, tucked } })
end

return people
