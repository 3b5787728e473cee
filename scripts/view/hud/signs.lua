-- "!" over an enemy that has noticed the player, "?" over one that suspects, and a hurt one's health.
-- An enemy needs no code for it, and opts out with the prop `alert_sign = false`.
local alerts = require "view.alerts"
local canvas = require "view.canvas"
local suspicion = require "ai.suspicion"
local theme = require "view.theme"

local POP_SECONDS = 0.25
local BADGE = { 0, -19, 16, -3, 0, 19, -16, -3 }

local noticed_at = {} ---@type table<aggro.Actor, number>

---@param x number
---@param y number
---@param mark string
---@param color string
---@param size number
local function draw_badge(x, y, mark, color, size)
  canvas.shape(BADGE, x, y, theme.ink, { size = size + 0.18 })
  canvas.shape(BADGE, x, y, color, { size = size })
  canvas.text(mark, x, y - 13, { size = 23, font = "bold", align = "center", color = theme.ink })
end

---@param enemy aggro.Actor
---@param player aggro.Actor
---@param since? number when it noticed
local function draw_sign(enemy, player, since)
  local props, health, doubt = enemy.props, enemy:health(), suspicion.level(enemy)
  local share = health and health / props.health or 1
  if not (since or share < 1 or doubt > 0) then return end
  local top = enemy:position() + vec3(0, props.box and props.box.y or props.height or 1.8, 0)
  local x, y = canvas.project(top + vec3(0, 0.2, 0))
  if not (x and y) or aggro.physics.raycast(player:eye(), enemy:eye(), { actors = false }) then
    return
  end
  if share < 1 then
    canvas.slab(x - 24, y - 8, 48, 8, canvas.fade(theme.ink, 0.8))
    canvas.slab(x - 22, y - 6, 44 * share, 4, theme.paper)
  end
  if enemy.data.stealth_alert then return end -- it has a meter instead
  if since then
    local pop = math.max(1 - (aggro.world.time() - since) / POP_SECONDS, 0)
    draw_badge(x, y - 32, "!", theme.danger, 1 + 0.7 * math.min(pop, 1))
  elseif doubt > 0 then
    draw_badge(x, y - 32, "?", theme.accent, 0.8 + 0.3 * doubt)
  end
end

---@type view.HudPart
return function(player, dt)
  if aggro.storage.debug or not player:alive() then return end -- the labels take their place
  local near, before = alerts.candidates(player), noticed_at
  local now = dt > 0 and aggro.world.time() or -math.huge -- a screenshot catches none popping up
  noticed_at = {}
  for i = #near, 1, -1 do
    local enemy = near[i]
    if alerts.noticed(enemy, player) then noticed_at[enemy] = before[enemy] or now end
    draw_sign(enemy, player, noticed_at[enemy])
  end
end
