-- Health, the crosshair, the keys, and the screen after death.
local weapons = require "player.weapons"

local ui = aggro.ui

local KEYS =
  "WASD move   Click shoot   Right click swing   Q block   E dodge   C sneak   V camera   F1 debug   Esc"
local SHADE = "#000000a0"

---@param player aggro.Actor
---@param height number
local function draw_health(player, height)
  local health = player:health()
  if not health then return end
  local share, top = math.min(health / player.props.health, 1), height - 46
  ui.rect(16, top, 248, 30, SHADE)
  ui.rect(20, top + 4, 240 * share, 22, share > 0.3 and "#3fae5a" or "#d9432f")
  ui.text(("%.0f"):format(math.ceil(health)), 28, top + 5)
end

---From behind, the middle of the picture is not where a shot goes.
---@param player aggro.Actor
local function draw_crosshair(player)
  local width, height = ui.size()
  local x, y = width / 2, height / 2
  if aggro.storage.third_person then
    local _, seen_y = aggro.camera.project(weapons.target(player, aggro.input.axis("aim_pitch")))
    y = seen_y or y
  end
  ui.rect(x - 3, y - 3, 6, 6, SHADE)
  ui.rect(x - 2, y - 2, 4, 4, "#ffffff")
end

aggro.on("frame", function()
  local player = aggro.world.player()
  if not player then return end
  local width, height = ui.size()
  local flash = 0.3 - (aggro.world.time() - (player.data.hurt_at or -1))
  if flash > 0 then ui.rect(0, 0, width, height, { 0.8, 0, 0, flash / 2 }) end
  if player:alive() then
    draw_crosshair(player)
  else
    ui.rect(0, 0, width, height, { 0, 0, 0, math.min(player:state_time() / 2, 1) })
    ui.text("Game over", width / 2, height / 2 - 60, { size = 64, align = "center" })
    ui.text("Press R to try again", width / 2, height / 2 + 20, { size = 24, align = "center" })
  end
  draw_health(player, height)
  local style = { size = 16, align = "right" }
  local keys_width = ui.measure(KEYS, style)
  if keys_width + 312 > width then return end
  ui.rect(width - keys_width - 36, height - 46, keys_width + 20, 30, SHADE)
  ui.text(KEYS, width - 26, height - 39, style)
end)
