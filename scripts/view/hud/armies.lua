-- In a level that has armies, shows how many of each are left.
local canvas = require "view.canvas"
local hud = require "view.hud"
local theme = require "view.theme"

local armies, looked_with = {}, nil ---@type aggro.Actor[], aggro.Actor?

hud.add("armies", function(player)
  if player ~= looked_with then
    armies, looked_with = aggro.world.actors({ type = "army" }), player
  end
  local style = { size = 20, font = "bold", align = "center", color = theme.ink }
  for index, army in ipairs(armies) do
    local left = canvas.size() - 14 - 126 * index
    if army:exists() then
      canvas.slab(left, 20, 120, 36, army.props.color)
      canvas.text(
        tostring(army.data.left or army.props.ranks * army.props.files),
        left + 60,
        28,
        style
      )
    end
  end
end, { behind = "signs" })
