-- The level's title, for its first seconds, in a game that lists its levels.
local canvas = require "view.canvas"
local rules = require "game.rules"
local theme = require "view.theme"

local SECONDS, FADE_SECONDS = 4, 0.6

---@type view.HudPart
return function()
  local time = aggro.world.time()
  if not rules.listed or time > SECONDS or aggro.game.launch() == "screenshot" then return end
  local width, height = canvas.size()
  local opacity = math.min(time, SECONDS - time) / FADE_SECONDS
  local style = { size = 52, font = "bold", align = "center" }
  style.color, style.outline = canvas.fade(theme.paper, opacity), canvas.fade(theme.ink, opacity)
  local title = canvas.fit(rules.title(aggro.world.level() or ""), width - 80, style)
  canvas.text(title, width / 2, height / 8, style) -- clear of a message
end
