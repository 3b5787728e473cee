-- Writes the base game's models: lua5.4 tools/models/make.lua FOLDER. They face +Z, so -X is their right.
package.path = arg[0]:gsub("make%.lua$", "?.lua") .. ";" .. package.path
local glb = require "glb"

local STEEL, DARK, GOLD, WOOD = "#c3cad2", "#343a44", "#e0b040", "#7a5632"

---@type table<string, fun(m: tools.Model)>
local models = {}

function models.robot(m)
  local orange = "#e8792b"
  for side = -1, 1, 2 do
    m:box(DARK, { side * 0.24, 0.14, 0 }, { 0.2, 0.28, 0.7 }, 0.85)
    m:turned(STEEL, { side * 0.24, 0.28, 0 }, { { 0, 0.06 }, { 0.45, 0.08 } })
    m:box(STEEL, { side * 0.42, 1.27, 0 }, { 0.18, 0.24, 0.3 }, 0.8)
    m:turned(
      DARK,
      { side * 0.3, 1.15, 0.1 },
      { { 0, 0.1 }, { 0.25, 0.1 }, { 0.27, 0.055 }, { 0.5, 0.055 } },
      "z"
    )
    m:socket(side < 0 and "muzzle_right" or "muzzle_left", { side * 0.3, 1.15, 0.38 })
  end
  m:box(DARK, { 0, 0.76, 0 }, { 0.6, 0.14, 0.3 })
  m:box(orange, { 0, 1.11, 0 }, { 0.52, 0.56, 0.38 }, 1.25)
  m:box(STEEL, { 0, 1.1, 0.22 }, { 0.24, 0.22, 0.04 })
  m:turned(DARK, { 0, 1.39, 0 }, { { 0, 0.09 }, { 0.1, 0.09 } })
  m:box(orange, { 0, 1.62, 0 }, { 0.44, 0.3, 0.36 }, 0.85)
  m:box(DARK, { 0, 1.63, 0.16 }, { 0.34, 0.13, 0.04 })
  m:turned("#5ff2ff", { 0, 1.63, 0.17 }, { { 0, 0.06 }, { 0.03, 0.05 } }, "z")
  m:turned(DARK, { 0.13, 1.77, -0.08 }, { { 0, 0.012 }, { 0.2, 0.012 } })
  m:socket("eye", { 0, 1.63, 0.2 })
end

---@param m tools.Model
---@param at number[] the grip
local function sword(m, at)
  m:turned(WOOD, at, { { -0.1, 0.025 }, { 0.08, 0.02 } })
  m:box(GOLD, { at[1], at[2] + 0.09, at[3] }, { 0.2, 0.03, 0.04 })
  m:box("#eef2f6", { at[1], at[2] + 0.45, at[3] }, { 0.07, 0.7, 0.02 }, 0.4)
end

---@param m tools.Model
---@param limbs string
---@param coat string
local function figure(m, limbs, coat)
  for side = -1, 1, 2 do
    m:box(DARK, { side * 0.13, 0.06, 0.04 }, { 0.17, 0.12, 0.3 }, 0.85)
    m:box(limbs, { side * 0.13, 0.47, 0 }, { 0.15, 0.7, 0.16 }, 1.3)
    m:turned(limbs, { side * 0.33, 1.3, 0 }, { { 0, 0.14 }, { 0.1, 0.13 }, { 0.17, 0.06 } })
    m:box(limbs, { side * 0.35, 1.14, 0 }, { 0.12, 0.34, 0.13 })
    m:box(DARK, { side * 0.35, 1.0, 0.15 }, { 0.11, 0.11, 0.36 })
  end
  m:box(coat, { 0, 0.8, 0 }, { 0.54, 0.3, 0.34 }, 0.8)
  m:box(WOOD, { 0, 0.97, 0 }, { 0.45, 0.06, 0.3 })
  m:box(coat, { 0, 1.22, 0 }, { 0.42, 0.46, 0.27 }, 1.2)
end

function models.knight(m)
  local blue = "#2d55b0"
  figure(m, STEEL, blue)
  m:turned(STEEL, { 0, 1.45, 0 }, { { 0, 0.16 }, { 0.25, 0.17 }, { 0.35, 0.08 } })
  m:box(DARK, { 0, 1.64, 0.15 }, { 0.2, 0.04, 0.04 })
  m:box("#d03a3a", { 0, 1.86, -0.05 }, { 0.05, 0.16, 0.2 }, 1.5)
  m:turned(GOLD, { 0.33, 1.05, 0.32 }, { { 0, 0.3 }, { 0.03, 0.3 } }, "z")
  m:turned(blue, { 0.33, 1.05, 0.35 }, { { 0, 0.26 }, { 0.04, 0.07 } }, "z")
  sword(m, { -0.35, 1.0, 0.34 })
end

function models.player(m)
  figure(m, "#56606e", "#3f8f62")
  m:box("#d9a988", { 0, 1.6, 0 }, { 0.24, 0.26, 0.24 })
  m:box("#2f6b4a", { 0, 1.74, -0.01 }, { 0.3, 0.12, 0.3 }, 0.7)
  m:box(DARK, { -0.3, 1.1, 0.4 }, { 0.07, 0.1, 0.7 })
end

function models.chicken(m)
  local white, yellow = "#f6f2e8", "#f0b020"
  m:turned(
    white,
    { 0, 0.25, -0.18 },
    { { 0, 0.06 }, { 0.08, 0.14 }, { 0.26, 0.14 }, { 0.35, 0.06 } },
    "z"
  )
  m:box(white, { 0, 0.38, -0.19 }, { 0.05, 0.16, 0.06 }, 2)
  m:turned(white, { 0, 0.32, 0.12 }, { { 0, 0.08 }, { 0.13, 0.065 }, { 0.18, 0.04 } })
  m:turned(yellow, { 0, 0.43, 0.17 }, { { 0, 0.028 }, { 0.07, 0.004 } }, "z")
  m:box("#d83030", { 0, 0.52, 0.12 }, { 0.02, 0.06, 0.07 }, 1.3)
  for side = -1, 1, 2 do
    m:box(yellow, { side * 0.05, 0.07, 0 }, { 0.02, 0.14, 0.02 })
    m:box(yellow, { side * 0.05, 0.008, 0.02 }, { 0.05, 0.016, 0.08 })
    m:box(DARK, { side * 0.056, 0.45, 0.14 }, { 0.016, 0.016, 0.016 })
  end
end

function models.crate(m)
  m:box("#c29559", { 0, 0.4, 0 }, { 0.74, 0.74, 0.74 })
  for a = -1, 1, 2 do
    for b = -1, 1, 2 do
      m:box(WOOD, { a * 0.35, 0.4, b * 0.35 }, { 0.1, 0.8, 0.1 })
      m:box(WOOD, { 0, 0.4 + a * 0.35, b * 0.35 }, { 0.6, 0.1, 0.1 })
      m:box(WOOD, { a * 0.35, 0.4 + b * 0.35, 0 }, { 0.1, 0.1, 0.6 })
    end
  end
end

function models.rifle(m)
  m:box(WOOD, { 0, -0.02, -0.12 }, { 0.05, 0.09, 0.24 })
  m:box("#56606e", { 0, 0, 0.13 }, { 0.06, 0.08, 0.28 }, 0.8)
  m:box(WOOD, { 0, -0.02, 0.36 }, { 0.055, 0.05, 0.2 })
  m:turned(
    DARK,
    { 0, 0.015, 0.26 },
    { { 0, 0.016 }, { 0.4, 0.016 }, { 0.401, 0.022 }, { 0.45, 0.022 } },
    "z"
  )
  m:box(GOLD, { 0, 0.045, 0.68 }, { 0.006, 0.02, 0.015 })
end

function models.sword(m)
  sword(m, { 0, 0, 0 })
end

for name, build in pairs(models) do
  local model = glb.model()
  build(model)
  local file = assert(io.open(("%s/%s.glb"):format(arg[1], name), "wb"))
  assert(file:write(model:bytes()))
  assert(file:close())
end
