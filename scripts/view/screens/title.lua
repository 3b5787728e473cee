-- The title, over the first level while it ticks, and the pause menu.
local keys = require "view.keys"
local menu = require "view.menu"
local playthrough = require "view.playthrough"
local rules = require "game.rules"
local saving = require "view.saving"

local game = aggro.game

local ARROWS = { up = true, down = true, left = true, right = true }
local NUDGE = 0.5

local function play()
  local player = aggro.world.player()
  if player then
    local health = player:health()
    local hurt = health and (player.data.hurt_at or health < player.props.health)
    if hurt or (player:position() - player:home()):flat():length() > NUDGE then game.restart() end
  end
  menu.close()
end

local function new_game()
  if menu.screens.difficulty and rules.difficulties[2] then return menu.open("difficulty") end
  playthrough.new_game(rules.usual.name)
end

---@param first view.Item[]
---@param leaving? view.Item it comes before Quit
---@return view.Item[]
local function with_the_rest(first, leaving)
  if menu.screens.load and game.saves()[1] then table.insert(first, menu.link("Load", "load")) end
  local rest = {
    menu.link("Levels", "levels"),
    menu.link("Settings", "settings"),
    menu.link("Mods", "mods"),
    leaving,
  }
  table.insert(rest, { label = "Quit", choose = game.quit })
  return table.move(rest, 1, #rest, #first + 1, first)
end

menu.screens.title = {
  title = game.title(),
  layout = "side",
  pauses = false,
  closes = false,
  items = function()
    local latest = saving.latest_item("Continue")
    if not rules.listed then return with_the_rest({ { label = "Play", choose = play }, latest }) end
    local items = { latest }
    table.insert(items, { label = "New game", choose = new_game })
    return with_the_rest(items)
  end,
  -- The arrows and the stick walk too, but here they are needed for the list.
  press = function(control)
    if rules.listed then return false end
    local walks = keys.drives("forward", control) or keys.drives("strafe", control)
    local starts = walks and keys.device(control) == "keyboard" and not ARROWS[control]
    if not (starts or control == "pad start") then return false end
    play()
    return true
  end,
}

menu.screens.pause = {
  title = "Paused",
  layout = "side",
  items = function()
    local first = {
      { label = "Resume", choose = menu.close },
      { label = "Restart", choose = menu.restart },
      menu.screens.save and saving.allowed() and menu.link("Save", "save") or nil,
    }
    return with_the_rest(first, playthrough.title_item())
  end,
}
