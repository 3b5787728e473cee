-- The game's colours, its goals and its score. A goal is any actor with the tag "goal" and the words
-- in its prop `goal`. The first that is still there is shown.
local canvas = require "base:view.canvas"
local hud = require "base:view.hud"
local menu = require "base:view.menu"
local theme = require "base:view.theme"

theme.ink, theme.accent, theme.health = "#0b1022", "#8fd8ff", "#5f9fe0"
menu.screens.mods = nil

hud.add("goal", function()
  local goal = aggro.world.actors({ tag = "goal", alive = true })[1]
  if not goal then return end
  local style = { size = 22, font = "bold", color = theme.accent, outline = theme.ink }
  canvas.text("▼ " .. aggro.text.translate(goal.props.goal), 24, 20, style)
  local x, y = canvas.project(goal:position() + vec3(0, 1.7, 0))
  if x and y then canvas.shape({ -8, -6, 8, -6, 0, 8 }, x, y, theme.accent) end
end)

function menu.screens.ending.draw()
  local data = assert(aggro.world.player()).data
  local score = { gems = data.inventory.gem or 0, alarms = data.alarms or 0 }
  local text = aggro.text.translate("Gems: {gems} of 6     Alarms: {alarms}", score)
  canvas.text(text, canvas.size() / 2, 420, { size = 28, align = "center", color = theme.accent })
end
