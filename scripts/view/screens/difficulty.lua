-- The choice that a new game starts with.
local keys = require "view.keys"
local menu = require "view.menu"
local playthrough = require "view.playthrough"
local rules = require "game.rules"

local screen = { title = "Difficulty" }
for place, difficulty in ipairs(rules.difficulties) do
  if difficulty == rules.usual then screen.selected = place end
end

function screen.items()
  local items = {}
  for place, difficulty in ipairs(rules.difficulties) do
    items[place] = {
      label = difficulty.title or keys.title(difficulty.name),
      note = difficulty.note,
      choose = function()
        playthrough.new_game(difficulty.name)
      end,
    }
  end
  table.insert(items, menu.back_item())
  return items
end

menu.screens.difficulty = screen
