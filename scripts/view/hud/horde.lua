-- In a level that has a horde, shows its size and the key that adds to it.
local canvas = require "view.canvas"
local hud = require "view.hud"
local keys = require "view.keys"
local theme = require "view.theme"

local horde, looked_with ---@type aggro.Actor?, aggro.Actor?

function hud.parts.horde(player)
  if player ~= looked_with then
    horde, looked_with = aggro.world.actors({ type = "horde" })[1], player
  end
  if not (horde and horde:exists() and player:alive()) then return end
  local left = canvas.size() - 210
  local style = { size = 20, font = "bold", align = "center", color = theme.ink }
  canvas.slab(left, 20, 190, 36, theme.accent)
  canvas.text(
    aggro.text.translate("{count} enemies", { count = horde.data.left or 0 }),
    left + 95,
    28,
    style
  )
  local more = aggro.text.translate("{count} more", { count = horde.props.more })
  canvas.prompt(keys.prompt("more_enemies") or "—", more, left + 30, 68, 1)
end
table.insert(hud.order, 1, "horde")
