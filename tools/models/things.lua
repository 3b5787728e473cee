-- Weapons and scenery. A weapon's grip is at the origin, and it points along +Z.
local palette = require "palette"

local STEEL, DARK, GOLD, WOOD = palette.STEEL, palette.DARK, palette.GOLD, palette.WOOD
local ORIGIN = { 0, 0, 0 }

---@type table<string, fun(m: tools.Model)>
local things = {}

function things.sword(m)
  m:turned(WOOD, ORIGIN, { { -0.12, 0.028 }, { 0.08, 0.02 } }, "z")
  m:box(GOLD, { 0, 0, 0.09 }, { 0.04, 0.2, 0.03 })
  local rings = {}
  for r, step in ipairs({ { 0.1, 1 }, { 0.78, 0.8 }, { 0.92, 0.05 } }) do
    local z, x, y = step[1], 0.014 * step[2], 0.045 * step[2]
    rings[r] = { { x, 0, z }, { 0, y, z }, { -x, 0, z }, { 0, -y, z } }
  end
  m:solid("#eef2f6", rings)
  m:node("tip", "root", { 0, 0, 0.92 })
end

-- As it is held in first person.
function things.sword_raised(m)
  things.sword(m)
  m.stance.root = { -55, 20, 70 }
end

function things.shield(m)
  m:turned(WOOD, ORIGIN, { { 0, 0.29 }, { 0.01, 0.29 } }, "z")
  m:turned(GOLD, ORIGIN, { { 0.01, 0.3 }, { 0.03, 0.3 } }, "z")
  m:turned("#b03030", ORIGIN, { { 0.03, 0.26 }, { 0.07, 0.07 } }, "z")
  m:turned(STEEL, ORIGIN, { { 0.07, 0.07 }, { 0.11, 0.03 } }, "z")
end

function things.mace(m)
  m:turned(WOOD, ORIGIN, { { -0.2, 0.04 }, { 1, 0.05 } }, "z")
  m:turned(DARK, ORIGIN, { { 0.9, 0.08 }, { 1, 0.2 }, { 1.2, 0.2 }, { 1.3, 0.08 } }, "z")
  m:turned(STEEL, { 0, 0, 1.1 }, { { -0.34, 0.005 }, { 0, 0.13 }, { 0.34, 0.005 } })
  m:box(STEEL, { 0, 0, 1.1 }, { 0.56, 0.05, 0.14 })
  m:node("tip", "root", { 0, 0, 1.3 })
end

function things.rifle(m)
  m:box(WOOD, { 0, -0.02, -0.12 }, { 0.05, 0.09, 0.24 })
  m:box("#56606e", { 0, 0, 0.13 }, { 0.06, 0.08, 0.28 }, 0.8)
  m:box(WOOD, { 0, -0.02, 0.36 }, { 0.055, 0.05, 0.2 })
  local barrel = { { 0, 0.016 }, { 0.4, 0.016 }, { 0.401, 0.022 }, { 0.45, 0.022 } }
  m:turned(DARK, { 0, 0.015, 0.26 }, barrel, "z")
  m:box(GOLD, { 0, 0.045, 0.68 }, { 0.006, 0.02, 0.015 })
  m:node("muzzle", "root", { 0, 0.015, 0.71 })
end

function things.crate(m)
  m:box("#c29559", { 0, 0.4, 0 }, { 0.74, 0.74, 0.74 })
  for a = -1, 1, 2 do
    for b = -1, 1, 2 do
      m:box(WOOD, { a * 0.35, 0.4, b * 0.35 }, { 0.1, 0.8, 0.1 })
      m:box(WOOD, { 0, 0.4 + a * 0.35, b * 0.35 }, { 0.6, 0.1, 0.1 })
      m:box(WOOD, { a * 0.35, 0.4 + b * 0.35, 0 }, { 0.1, 0.1, 0.6 })
    end
  end
end

function things.gate(m)
  for x = -1, 1, 2 do
    m:box("#8d8880", { x * 1.15, 1.4, 0 }, { 0.5, 2.8, 0.5 }, 0.8)
  end
  m:box("#77726b", { 0, 2.98, 0 }, { 2.9, 0.36, 0.55 }, 1.1)
  m:box("#7fc4ff", { 0, 1.4, 0 }, { 1.9, 2.8, 0.06 })
end

function things.relic(m)
  m:node("gem", "root", { 0, 1, 0 })
  m:turned("#ffd23c", { 0, 1, 0 }, { { -0.35, 0.01 }, { 0.05, 0.26 }, { 0.2, 0.15 } })
  local keys = {}
  for i = 0, 4 do
    keys[i + 1] = { i * 0.75, { gem = { 0, i * 90, move = { 0, i % 2 * 0.1, 0 } } } }
  end
  m:clip("idle", keys)
end

function things.tree(m)
  m:turned(WOOD, ORIGIN, { { 0, 0.36 }, { 2.8, 0.24 } })
  m:turned("#3d6b3a", ORIGIN, { { 2.7, 1.7 }, { 5.2, 0.3 } })
  m:turned("#4a7d42", ORIGIN, { { 4.3, 1.2 }, { 6.8, 0.02 } })
end

function things.rock(m)
  m:turned("#8a8a86", ORIGIN, { { 0, 1 }, { 0.9, 1.1 }, { 1.7, 0.75 }, { 2.1, 0.2 } })
end

return things
