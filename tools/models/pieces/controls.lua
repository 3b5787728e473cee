-- The pieces that are worked by hand. Each has the clips "off" and "on", which hold one pose.
local P = require "palette"
local clip = require "clip"
local model = require "model"

---@type table<string, fun(m: tools.Model)>
local controls = {}

---@param m tools.Model
---@param off tools.Pose
---@param on tools.Pose
local function positions(m, off, on)
  clip.keyed(m, "off", { { 0, off }, { 0.1, off } })
  clip.keyed(m, "on", { { 0, on }, { 0.1, on } })
end

---@param m tools.Model
---@param height number
local function plinth(m, height)
  m.grain = 0.06
  m:box(P.ROCK, { 0, 0.07, 0 }, { 0.56, 0.14, 0.56 }, 0.88)
  m:box(P.STONE, { 0, height / 2, 0 }, { 0.4, height - 0.1, 0.4 }, 0.88)
  m:box(P.IRON, { 0, height - 0.05, 0 }, { 0.42, 0.1, 0.42 }, 1.1)
end

---The node "lit" covers a red band with a green one.
---@param m tools.Model
---@param y number
local function indicator(m, y)
  m:on("root"):box(P.EMBER, { 0, y, 0 }, { 0.375, 0.05, 0.375 })
  m:node("lit", "root", { 0, y, 0 })
  m:box(P.VENOM, { 0, y, 0 }, { 0.385, 0.06, 0.385 })
end

function controls.lever(m)
  plinth(m, 0.72)
  model.both_sides(function(x)
    m:placed({ x * 0.08, 0.72, 0 }, { 0, 90 }, function()
      m:lathe(
        P.BRASS,
        { 0, 0, 0 },
        { { -0.025, 0.17 }, { 0.025, 0.17 } },
        { axis = "z", sides = 8 }
      )
    end)
  end)
  m:node("handle", "root", { 0, 0.74, 0 })
  m:tube(P.STEEL, { { 0, 0.7, 0, 0.035 }, { 0, 1.18, 0, 0.025 } })
  m:ball(P.RED, { 0, 1.22, 0 }, { 0.07 })
  indicator(m, 0.55)
  positions(m, { handle = { -38 } }, { handle = { 38 } })
end

function controls.button(m)
  plinth(m, 1)
  m:lathe(P.BRASS, { 0, 1, 0 }, { { 0, 0.2 }, { 0.04, 0.18 } }, { sides = 8 })
  m:node("cap", "root", { 0, 1, 0 })
  m:lathe(P.RED, { 0, 1, 0 }, { { 0, 0.14 }, { 0.11, 0.14 }, { 0.15, 0.08 } }, { sides = 8 })
  indicator(m, 0.83)
  positions(m, { cap_move = { 0, 0.01, 0 } }, { cap_move = { 0, -0.08, 0 } })
end

return controls
