-- How brightly the player is lit: a gem, with a row of pips on each side. It is drawn for a player
-- who has the prop `light_meter = true`.
local canvas = require "view.canvas"
local hud = require "view.hud"
local theme = require "view.theme"

local GEM = { 0, -1, 1, 0, 0, 1, -1, 0 }
local PIPS, PIP_GAP, EASING = 5, 15, 10

local shown = 0

hud.add("light_meter", function(player, dt)
  if player.props.light_meter ~= true then return end
  local light = aggro.world.light_at(player)
  shown = dt > 0 and shown + (light - shown) * math.min(EASING * dt, 1) or light
  local width, height = canvas.size()
  local x, y = width / 2, height - 34
  local backing = canvas.fade(theme.ink, 0.8)
  canvas.shape(GEM, x, y, canvas.fade(theme.dim, 0.7), { size = 19 })
  canvas.shape(GEM, x, y, theme.ink, { size = 17 })
  canvas.shape(GEM, x, y, canvas.fade(theme.accent, shown), { size = 14 })
  for pip = 1, PIPS do
    local filled = math.min(math.max(shown * PIPS - pip + 1, 0), 1)
    for side = -1, 1, 2 do
      local at = x + side * (16 + pip * PIP_GAP)
      canvas.shape(GEM, at, y, canvas.fade(theme.dim, 0.4), { size = 7 })
      canvas.shape(GEM, at, y, backing, { size = 6 })
      canvas.shape(GEM, at, y, canvas.fade(theme.accent, filled), { size = 5 })
    end
  end
end)
