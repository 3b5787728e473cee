-- The fade to "Game over", and "Victory".
local canvas = require "view.canvas"
local keys = require "view.keys"
local menu = require "view.menu"
local quest = require "view.quest"
local theme = require "view.theme"

local FADE_SECONDS, BANNER_SECONDS = 2, 6

---@param text string
---@param y number
---@param color string
---@param under string
local function draw_words(text, y, color, under)
  local middle, style = canvas.size() / 2, { size = 88, font = "bold", align = "center" }
  style.color = under
  canvas.text(text, middle + 3, y + 4, style)
  style.color = color
  canvas.text(text, middle, y, style)
end

---@param player aggro.Actor
local function draw_defeat(player)
  local width, height = canvas.size()
  canvas.fill({ 0, 0, 0, math.min(player:state_time() / FADE_SECONDS, 1) })
  draw_words("Game over", height / 2 - 90, theme.paper, theme.danger)
  local key, style = keys.prompt("restart"), { align = "center", outline = theme.ink }
  if key then
    local text = aggro.text.translate("Press {key} to try again", { key = key })
    canvas.text(text, width / 2, height / 2 + 10, style)
  end
end

---@param player aggro.Actor
---@param won aggro.Actor
local function draw_victory(player, won)
  local width, height = canvas.size()
  local age, y, asking = won:state_time(), height / 4, menu.current() == "victory"
  if not asking and (age > BANNER_SECONDS or aggro.storage.victory_for == won) then return end
  if asking then canvas.fill(canvas.fade(theme.ink, 0.6)) end
  local reach = (width + 80) * math.min(0.4 + age * 4, 1)
  canvas.slab((width - reach) / 2, y - 24, reach, 160, canvas.fade(theme.ink, 0.85))
  draw_words("Victory", y - 4, theme.accent, theme.danger)
  local seconds = math.floor(aggro.world.time() - age)
  local time, health = ("%d:%02d"):format(math.floor(seconds / 60), seconds % 60), player:health()
  local text = aggro.text.translate(
    health and "Won in {time}, with {health} health" or "Won in {time}",
    { time = time, health = health and math.ceil(health) }
  )
  canvas.text(text, width / 2, y + 96, { size = 22, align = "center" })
end

---@type view.HudPart
return function(player)
  if not player:alive() then return draw_defeat(player) end
  local won = quest.won()
  if won then draw_victory(player, won) end
end
