-- It opens with each shot, and shows a cross when one lands.
local canvas = require "view.canvas"
local cooldown = require "ai.cooldown"
local rules = require "game.rules"
local theme = require "view.theme"
local weapons = rules.has_base and require "player.weapons"

local HIT_SECONDS = 0.2

---@param x number
---@param y number
---@param gap number
---@param angle number
---@param color string
local function draw_arms(x, y, gap, angle, color)
  for grown = 1, 0, -1 do
    local half, near, far = 1 + grown, gap - grown, gap + 6 + grown
    local arm = { -half, near, half, near, half, far, -half, far }
    for turn = angle, angle + 270, 90 do
      canvas.shape(arm, x, y, grown > 0 and canvas.fade(theme.ink, 0.6) or color, { angle = turn })
    end
  end
end

---@type view.HudPart
return function(player)
  if not player:alive() then return end
  local width, height = canvas.size()
  local x, y = width / 2, height / 2
  -- From behind, a shot does not go to the picture's middle.
  if weapons and aggro.storage.third_person then
    y = select(2, canvas.project(weapons.target(player, aggro.input.axis("aim_pitch")))) or y
  end
  canvas.rect(x - 2.5, y - 2.5, 5, 5, canvas.fade(theme.ink, 0.6), { radius = 2.5 })
  canvas.rect(x - 1.5, y - 1.5, 3, 3, theme.paper)
  draw_arms(x, y, 7 + 30 * math.min(cooldown.left(player, "shot"), 0.3), 0, theme.paper)
  local since = aggro.world.time() - (player.data.hit_at or -math.huge)
  if since < HIT_SECONDS then draw_arms(x, y, 9 + 25 * since, 45, theme.danger) end
end
