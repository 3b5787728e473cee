-- What is picked up. Each floats and turns in its "idle" clip.
local P = require "palette"

local MIDDLE = { 0, 0.7, 0 }

---@type table<string, fun(m: tools.Model)>
local items = {}

---@param m tools.Model
---@param build function draws about the origin
local function floating(m, build)
  m:node("item", "root", MIDDLE)
  m:placed(MIDDLE, { 0, 0 }, build)
  local keys = {}
  for i = 0, 12 do
    local rise = 0.05 * math.sin(i * math.pi / 3)
    keys[i + 1] = { i / 4, { item = { 0, i * 30 }, item_move = { 0, rise, 0 } } }
  end
  table.insert(m.clips, { name = "idle", keys = keys })
end

-- It is nearly white, for `tint` to colour.
function items.key(m)
  floating(m, function()
    for side = 0, 5 do
      m:placed({ 0, 0.2, 0 }, { 0, 0, side * 60 }, function()
        m:box(P.BLANK, { 0, 0.115, 0 }, { 0.1, 0.055, 0.06 }, 1.6)
      end)
    end
    m:lathe(
      P.BLANK,
      { 0, 0, 0 },
      { { -0.34, 0.03 }, { 0.02, 0.03 }, { 0.04, 0.06 }, { 0.08, 0.03 } }
    )
    m:box(P.BLANK, { 0.09, -0.29, 0 }, { 0.15, 0.055, 0.045 })
    m:box(P.BLANK, { 0.075, -0.18, 0 }, { 0.12, 0.055, 0.045 })
  end)
end

-- stylua: ignore
function items.health(m)
  floating(m, function()
    m:lathe(P.RED, { 0, 0, 0 }, {
      { -0.24, 0.1 }, { -0.14, 0.2 }, { 0, 0.2 }, { 0.09, 0.12, color = P.SILVER }, { 0.14, 0.055 },
      { 0.22, 0.055 }, { 0.23, 0.08, color = P.WOOD }, { 0.24, 0.045 }, { 0.3, 0.055 },
    }, { sides = 8 })
    m:box(P.WHITE, { 0, -0.07, 0 }, { 0.14, 0.045, 0.39 })
    m:box(P.WHITE, { 0, -0.07, 0 }, { 0.045, 0.14, 0.39 })
  end)
end

-- stylua: ignore
function items.parcel(m)
  m.grain = 0.06
  floating(m, function()
    m:lathe(P.EARTH, { 0, 0, 0 }, {
      { -0.22, 0.13 }, { -0.13, 0.22 }, { 0.02, 0.19 }, { 0.13, 0.07, color = P.GOLD },
      { 0.14, 0.085 }, { 0.18, 0.07, color = P.SAND }, { 0.28, 0.14 }, { 0.22, 0 },
    }, { sides = 7, rough = 0.06 })
    m:lathe(P.GOLD, { 0, -0.07, 0 }, { { -0.215, 0.07 }, { 0.215, 0.07 } }, { axis = "z" })
  end)
end

return items
