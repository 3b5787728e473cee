-- The stalker, the brute and the troll.
local biped = require "biped"
local model = require "model"
local palette = require "palette"

local DARK, BONE, WOOD = palette.DARK, palette.BONE, palette.WOOD

---@type table<string, fun(m: tools.Model)>
local monsters = {}

function monsters.stalker(m)
  local cloak = "#4b3470"
  m.size = 1.08
  biped.body(m, { limbs = "#2a2238", coat = cloak, ends = BONE, girth = 0.72, hunch = 18 })
  m:turned(cloak, { 0, 1.43, 0 }, { { 0, 0.13 }, { 0.16, 0.17 }, { 0.5, 0.01 } })
  m:box("#120e1a", { 0, 1.58, 0.13 }, { 0.17, 0.16, 0.06 })
  m:on("hips"):turned(cloak, { 0, 0.45, -0.02 }, { { 0, 0.34 }, { 0.52, 0.15 } })
  model.both_sides(function(x, side)
    m:on("head"):box("#ffe04a", { x * 0.045, 1.6, 0.165 }, { 0.045, 0.025, 0.02 })
    for claw = -1, 1 do
      m:on("hand" .. side):box(BONE, { x * 0.23 + claw * 0.035, 0.6, 0 }, { 0.004, 0.3, 0.01 }, 6)
    end
  end)
  biped.clips(m)
  biped.blow(m, "attack", { "_right", "_left" }, 0.6, 0.6)
  m:cycle("look", 2, function(sine)
    return { chest = { 12 }, head = { -8, 0, 20 * sine } }
  end)
end

function monsters.brute(m)
  local skin = "#b5654a"
  m.size = 1.25
  biped.body(m, { limbs = skin, coat = "#5a3d2c", ends = DARK, girth = 1.55 })
  m:turned(DARK, { 0, 1.44, 0.03 }, { { 0, 0.17 }, { 0.2, 0.16 }, { 0.28, 0.08 } })
  m:box("#ff5030", { 0, 1.57, 0.18 }, { 0.18, 0.03, 0.03 })
  model.both_sides(function(x, side)
    m:on("head"):turned(BONE, { x * 0.18, 1.58, 0.03 }, { { 0, 0.055 }, { 0.3, 0.005 } })
    m:on("arm" .. side)
      :turned(DARK, { x * 0.5, 1.4, 0 }, { { 0, 0.2 }, { 0.1, 0.15 }, { 0.24, 0.01 } })
  end)
  -- It carries the mace high, so only a swing brings the tip down to anyone.
  m.stance.arm_right, m.stance.forearm_right = { -35, 0, -6 }, { -80 }
  biped.clips(m)
  local raised = { chest = { -14, -20 }, arm_right = { -110 }, forearm_right = { 50 } }
  local landed = {
    chest = { 28, 22 },
    arm_right = { -25 },
    forearm_right = { 72 },
    hand_right = { 68 },
    leg_left = { -25 },
    shin_left = { 25 },
    leg_right = { 15 },
  }
  m:clip("attack", { { 0, {} }, { 0.5, raised }, { 0.7, landed }, { 0.9, landed }, { 1.4, {} } })
end

function monsters.troll(m)
  local skin = "#6f9455"
  m.size = 1.35
  biped.body(m, { limbs = skin, coat = "#587a45", ends = "#48633a", girth = 1.3, hunch = 24 })
  m:box(skin, { 0, 1.58, 0.08 }, { 0.32, 0.28, 0.32 }, 0.75)
  m:turned("#86a868", { 0, 1.57, 0.2 }, { { 0, 0.06 }, { 0.16, 0.035 } }, "z")
  model.both_sides(function(x)
    m:box(BONE, { x * 0.1, 1.54, 0.25 }, { 0.04, 0.15, 0.04 }, 0.2)
    m:box("#ffd040", { x * 0.07, 1.65, 0.21 }, { 0.04, 0.03, 0.02 })
    m:box(skin, { x * 0.2, 1.67, 0.04 }, { 0.12, 0.2, 0.04 }, 0.15)
  end)
  m:on("hips"):box(WOOD, { 0, 0.78, 0 }, { 0.7, 0.3, 0.48 }, 0.85)
  for spine = 0, 2 do
    m:on("chest")
      :turned(DARK, { 0, 1.12 + spine * 0.14, -0.38 }, { { 0, 0.005 }, { 0.2, 0.06 } }, "z")
  end
  biped.clips(m)
  biped.blow(m, "attack", { "_right" }, 0.5, 0.6)
  biped.blow(m, "backhand", { "_left" }, 0.4, 0.6)
  biped.blow(m, "smash", { "_right", "_left" }, 0.8, 0.8)
  biped.shout(m, "roar", 1)
  m:cycle("celebrate", 0.7, function(sine, cosine)
    return {
      hips = { move = { 0, 0.08 * (1 - cosine), 0 } },
      chest = { -20, 0, 8 * sine },
      arm_left = { -115 + 20 * sine },
      arm_right = { -115 - 20 * sine },
    }
  end)
end

return monsters
