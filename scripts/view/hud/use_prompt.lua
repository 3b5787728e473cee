-- The use key and what it would do, while the player faces something usable.
local canvas = require "view.canvas"
local hud = require "view.hud"
local keys = require "view.keys"
local theme = require "view.theme"
local usable = require "pieces.usable"

local WIDEST = 400

hud.add("use_prompt", function(player)
  local prompt = player:alive() and select(2, usable.facing(player))
  local key = prompt and keys.prompt("use")
  if not (prompt and key) then return end
  local width, height = canvas.size()
  local text = canvas.fit(aggro.text.translate(prompt), WIDEST, { size = 17 })
  local cap = math.max(canvas.measure(key, { size = 15, font = "bold" }) + 14, 24)
  local whole = cap + 8 + canvas.measure(text, { size = 17 })
  local x, y = (width - whole) / 2, height / 2 + 56
  canvas.rect(x - 8, y - 6, whole + 20, 36, canvas.fade(theme.ink, 0.6), { radius = 8 })
  canvas.prompt(key, text, x, y)
end, { behind = "crosshair" })
