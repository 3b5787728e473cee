-- A game's way from level to level, in the view: new games, unlocking, autosaves and trying again.
local menu = require "view.menu"
local rules = require "game.rules"

local game, view = aggro.game, aggro.storage

local AUTOSAVE = "auto"

local playthrough = {}

---@param level string
---@return string
local function entry_key(level)
  return "entered " .. level
end

---@param difficulty? string its name
function playthrough.new_game(difficulty)
  game.new(rules.first, { level = rules.first, difficulty = difficulty })
  menu.close()
end

function playthrough.to_title()
  game.new(rules.opening)
  menu.close()
  if menu.screens.title then menu.open("title") end
end

---@return view.Item? # one that leaves for the title, in a game that lists its levels
function playthrough.title_item()
  local is_offered = rules.listed and menu.screens.title
  return is_offered and { label = "Main menu", choose = playthrough.to_title } or nil
end

---@param level string
---@return boolean
function playthrough.is_unlocked(level)
  if rules.unlocked or (rules.place(level) or 1) == 1 or level == rules.first then return true end
  return game.recall(entry_key(level)) ~= nil
end

---Starts a level as the player last entered it.
---@param level string
function playthrough.enter(level)
  local data = rules.listed and game.recall(entry_key(level)) or nil
  if rules.listed and type(data) ~= "table" then
    data = { level = level, difficulty = aggro.world.start_data().difficulty }
  end
  game.start(level, data)
  menu.close()
end

---A player whose type has no `dead` state is removed when it dies, and has still lost the game.
---@return aggro.Actor?
function playthrough.player()
  local player, level = aggro.world.player(), aggro.world.level()
  if player then
    view.last_player, view.last_level = player, level
  end
  return player or rules.listed and view.last_level == level and view.last_player or nil
end

---@return string? # the slot that this life was last saved in, or loaded from
function playthrough.retry_slot()
  local retry = view.retry
  return retry and retry.player == playthrough.player() and retry.slot or nil
end

function playthrough.try_again()
  local slot = playthrough.retry_slot()
  if not slot then return menu.restart() end
  game.load(slot)
end

---@param event { slot: string, problem?: string, name: string }
local function note_slot(event)
  if event.problem then
    if event.name == "loaded" and event.slot == playthrough.retry_slot() then view.retry = nil end
    return
  end
  local counts = rules.listed or event.slot == AUTOSAVE
  if counts or event.name == "loaded" then
    view.retry = counts and { slot = event.slot, player = aggro.world.player() } or nil
  end
end
aggro.on("saved", note_slot)
aggro.on("loaded", note_slot)

-- These come before the frame's menus open, so `follow` acts on them afterwards.
local told = {} ---@type table<string, true>
for _, name in ipairs({ "arrived", "checkpoint", "ending" }) do
  aggro.on("base:" .. name, function()
    told[name] = true
  end)
end

---Acts on what the simulation has told it. What happens behind the title, or in a recording, is not
---the player's doing.
function playthrough.follow()
  if not next(told) then return end
  local news, player = told, aggro.world.player()
  told = {}
  if select(2, menu.current()) == "title" or aggro.timeline.watching() then return end
  local arrived = news.arrived and rules.listed
  local data = aggro.world.start_data()
  if arrived and data.level then game.remember(entry_key(data.level), data) end
  local is_due = news.checkpoint or arrived and rules.autosave
  if is_due and not (player and not player:alive()) then game.save(AUTOSAVE) end
  if news.ending and menu.screens.ending then
    menu.close()
    menu.open("ending")
  end
end

return playthrough
