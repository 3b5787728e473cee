-- What the user may do after losing or winning. The HUD draws the words above these.
local canvas = require "view.canvas"
local keys = require "view.keys"
local menu = require "view.menu"
local playthrough = require "view.playthrough"
local rules = require "game.rules"
local saving = require "view.saving"

local quit = { label = "Quit", choose = aggro.game.quit }
local levels = menu.link("Levels", "levels")

menu.screens.game_over = {
  layout = "center",
  pauses = false,
  blocks = false, -- the dead player's own script answers the "restart" action
  closes = false,
  delay = 1,
  backdrop = function()
    if aggro.world.player() then return end -- the HUD has drawn this
    local width, height = canvas.size()
    canvas.fill("#000000c0")
    canvas.text(
      "Game over",
      width / 2,
      height / 2 - 90,
      { size = 88, font = "bold", align = "center" }
    )
  end,
  items = function()
    local items = { { label = "Try again", choose = playthrough.try_again } }
    if playthrough.retry_slot() then
      items[2] = { label = "Restart the level", choose = menu.restart }
    elseif not rules.listed then
      items[2] = saving.latest_item("Load the last save")
    end
    table.insert(items, playthrough.title_item() or levels)
    table.insert(items, quit)
    return items
  end,
  press = function(control)
    if not (playthrough.retry_slot() and keys.drives("restart", control)) then return false end
    playthrough.try_again()
    return true
  end,
}

menu.screens.victory = {
  layout = "center",
  delay = 0.4, -- a last shot or jump chooses nothing
  items = function()
    return {
      { label = "Keep playing", choose = menu.close },
      levels,
      { label = "Play again", choose = menu.restart },
      quit,
    }
  end,
}
