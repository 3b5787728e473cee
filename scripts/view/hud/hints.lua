-- The main controls, as they are bound, for the first moments of play.
local canvas = require "view.canvas"
local keys = require "view.keys"
local rules = require "game.rules"
local theme = require "view.theme"

local SECONDS = 14
local BASE_HINTS = {
  { "fire", "Shoot" },
  { "swing", "Swing" },
  { "block", "Block" },
  { "dodge", "Dodge" },
  { "sneak", "Sneak" },
  { "switch_view", "Camera" },
  { "pause", "Menu" },
}

---@param player aggro.Actor
---@return string[][] # each an action and its words
local function hints_for(player)
  if rules.listed then return rules.hints or {} end
  return (rules.is_base or player:is("player")) and BASE_HINTS or {}
end

---@type view.HudPart
return function(player, dt)
  local view = aggro.storage
  view.played = (view.played or 0) + dt
  if view.played > SECONDS or aggro.game.launch() == "screenshot" or not player:alive() then
    return
  end
  local hints = hints_for(player)
  if not hints[1] then return end
  local y = select(2, canvas.size()) - 116 - 30 * #hints
  local opacity = math.min(SECONDS - view.played, 1)
  local shade = canvas.fade(theme.ink, 0.6 * opacity)
  canvas.rect(14, y - 10, 184, 30 * #hints + 14, shade, { radius = 8 })
  for _, hint in ipairs(hints) do
    canvas.prompt(keys.prompt(hint[1]) or "—", hint[2], 24, y, opacity)
    y = y + 30
  end
end
