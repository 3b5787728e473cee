-- A wide bar for the actor that the simulation names with "boss", or for an enemy with a `boss_bar`
-- prop that has noticed the player. A prop is in a save, so that bar comes back after a load.
local alerts = require "view.alerts"
local canvas = require "view.canvas"
local hud = require "view.hud"
local theme = require "view.theme"

local WIDTH, TOP, DRAIN = 520, 92, 0.3

local boss, title ---@type aggro.Actor?, string?
local trailing = 0

aggro.on("boss", function(event)
  boss, title = event.actor, event.title
end)

---@param player aggro.Actor
local function look_for_boss(player)
  for _, enemy in ipairs(alerts.candidates(player)) do
    local name = alerts.noticed(enemy, player) and enemy.props.boss_bar
    if name == true or type(name) == "string" then
      boss, title = enemy, name ~= true and name or nil
      return
    end
  end
end

local looked_at = -math.huge

hud.add("boss", function(player, dt)
  if boss and not boss:alive() then boss = nil end
  if not boss and (dt == 0 or math.abs(aggro.world.time() - looked_at) > 0.25) then
    looked_at = aggro.world.time()
    look_for_boss(player)
  end
  local health = boss and boss:health()
  if not (boss and health) then return end
  local share, x = math.min(health / boss.props.health, 1), (canvas.size() - WIDTH) / 2
  trailing = dt > 0 and math.max(share, trailing - DRAIN * dt) or share
  canvas.slab(x - 4, TOP - 4, WIDTH + 8, 24, canvas.fade(theme.ink, 0.8))
  canvas.slab(x, TOP, WIDTH * trailing, 16, theme.paper)
  canvas.slab(x, TOP, WIDTH * share, 16, theme.danger)
  local style = { size = 24, font = "bold", align = "center", outline = theme.ink }
  canvas.text(canvas.fit(title or "", WIDTH, style), x + WIDTH / 2, TOP - 32, style)
end)
