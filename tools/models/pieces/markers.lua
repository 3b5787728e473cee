-- The pieces that stand or lie on the floor, and glow. What can be put out is a node of its own.
local P = require "palette"
local clip = require "clip"

local ORIGIN = { 0, 0, 0 }

---@type table<string, fun(m: tools.Model)>
local markers = {}

---0.45 m high. Its glass is dark under the node "lit".
---@param m tools.Model
---@param y number
-- stylua: ignore
local function lantern(m, y)
  local at = { 0, y, 0 }
  m:lathe(P.INK, at, {
    { 0, 0.07 }, { 0.05, 0.12 }, { 0.06, 0.095, color = P.SLATE }, { 0.3, 0.135, color = P.INK },
    { 0.3, 0.2 }, { 0.41, 0.04, color = P.BRASS }, { 0.45, 0.03 },
  })
  for yaw = 30, 330, 60 do
    m:placed(at, { 0, yaw }, function()
      m:tube(P.INK, { { 0, 0.05, 0.108, 0.012 }, { 0, 0.3, 0.148, 0.012 } }, { sides = 4, open = true })
    end)
  end
  m:node("lit", "root", { 0, y + 0.2, 0 })
  m:lathe(P.CANDLE, at, { { 0.06, 0.102 }, { 0.3, 0.142 } }, { open = true })
end

function markers.lantern(m)
  lantern(m, 0)
end

-- stylua: ignore
function markers.lamp(m)
  m:lathe(P.IRON, ORIGIN, {
    { 0, 0.22 }, { 0.08, 0.19 }, { 0.2, 0.06 }, { 0.9, 0.04, color = P.BRASS }, { 0.94, 0.07 },
    { 0.98, 0.04, color = P.IRON }, { 1.46, 0.035 },
  })
  lantern(m, 1.45)
end

-- For a hand: its grip is at the origin, and it points along +Z.
-- stylua: ignore
function markers.torch(m)
  m:lathe(P.WOOD, ORIGIN, {
    { -0.15, 0.025 }, { 0.32, 0.035, color = P.IRON }, { 0.44, 0.085, color = P.INK }, { 0.42, 0 },
  }, { axis = "z", sides = 5 })
  m:node("lit", "root", { 0, 0, 0.55 })
  m:lathe(P.CANDLE, ORIGIN, {
    { 0.42, 0.06 }, { 0.52, 0.11, color = P.FLAME }, { 0.64, 0.065 }, { 0.8, 0 },
  }, { axis = "z", sides = 5, rough = 0.15, open = true })
end

---A stone disc with a ring of light, low enough to walk over.
---@param m tools.Model
---@param stone tools.Color
---@param light tools.Color
-- stylua: ignore
local function pad(m, stone, light)
  m.grain = 0.07
  m:lathe(stone, ORIGIN, {
    { 0, 0.82 }, { 0.06, 0.76 }, { 0.06, 0.64, color = light }, { 0.05, 0.55, color = P.INK },
    { 0.04, 0.48, color = stone }, { 0.05, 0.16, color = light }, { 0.05, 0 },
  }, { sides = 12, open = true })
end

---Shards that circle in the "idle" clip.
---@param m tools.Model
---@param color tools.Color
---@param count integer
---@param rise number between one and the next
local function halo(m, color, count, rise)
  m:node("halo", "root", ORIGIN)
  for i = 1, count do
    m:placed(ORIGIN, { 0, i * 135 }, function()
      local shard = { { -0.11, 0 }, { 0, 0.04 }, { 0.11, 0 } }
      m:lathe(color, { 0, 0.15 + i * rise, 0.62 }, shard, { sides = 4, open = true })
    end)
  end
  local keys = {}
  for i = 0, 12 do
    keys[i + 1] = { i / 3, { halo = { 0, i * 30 } } }
  end
  table.insert(m.clips, { name = "idle", keys = keys })
end

function markers.exit(m)
  pad(m, P.STONE, P.CANDLE)
  halo(m, P.CANDLE, 8, 0.2)
end

function markers.teleporter(m)
  pad(m, P.SLATE, P.SPARK)
  halo(m, P.SPARK, 8, 0.2)
end

function markers.spawner(m)
  pad(m, P.DUSK, P.WISP)
  for yaw = 0, 300, 60 do
    m:placed(ORIGIN, { 0, yaw }, function()
      m:spike(P.BONE, { 0, 0, 0.74 }, { 0, 0.3, 0.86 }, 0.08)
    end)
  end
end

-- The clip "on" holds its flag raised, and "off" lowered.
-- stylua: ignore
function markers.checkpoint(m)
  m.grain = 0.06
  m:lathe(P.ROCK, ORIGIN, { { 0, 0.34 }, { 0.12, 0.3, color = P.STONE }, { 0.12, 0.2 }, { 0.26, 0.16 } })
  m:tube(P.WOOD, { { 0, 0.2, 0, 0.04 }, { 0, 2.2, 0, 0.03 } })
  m:lathe(P.GOLD, { 0, 2.2, 0 }, { { 0, 0.03 }, { 0.06, 0.07 }, { 0.22, 0 } }, { sides = 4 })
  m:node("flag", "root", { 0, 1.9, 0 })
  m:sheet(P.JADE, { { 0.03, 2.15, 0 }, { 0.03, 1.65, 0 }, { 0.4, 1.7, 0.05 }, { 0.4, 2.1, 0.05 } })
  m:sheet(P.GOLD, { { 0.4, 2.1, 0.05 }, { 0.4, 1.7, 0.05 }, { 0.5, 1.72, 0.02 }, { 0.5, 2.08, 0.02 } })
  m:sheet(P.JADE, { { 0.5, 2.08, 0.02 }, { 0.5, 1.72, 0.02 }, { 0.9, 1.9, -0.05 } })
  local lowered = { flag_move = { 0, -1.3, 0 } }
  clip.keyed(m, "off", { { 0, lowered }, { 0.1, lowered } })
  clip.cycle(m, "on", 2, function(sine)
    return { flag = { 0, 14 * sine } }
  end)
end

return markers
