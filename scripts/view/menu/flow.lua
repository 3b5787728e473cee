-- Opens the title, the pause menu and the endings, and runs whichever screen is open.
local drawing = require "view.menu.drawing"
local keys = require "view.keys"
local menu = require "view.menu"
local playthrough = require "view.playthrough"
local quest = require "view.quest"
local saving = require "view.saving"
local menu_input = require "view.menu.input"

local input = aggro.input
input.action("pause", { "escape", "pad start" })

local VICTORY_SECONDS, CORPSE_SECONDS = 2.5, 4

---A mod takes a screen away by setting it to nil.
---@param name string
local function offer(name)
  if menu.screens[name] then menu.open(name) end
end

---@param page? view.Page
---@param screen view.Screen
---@param items view.Item[]
local function describe(page, screen, items)
  if not page then return end
  local labels = {}
  for i, item in ipairs(page.age >= (screen.delay or 0) and items or {}) do
    labels[i] = item.label
  end
  aggro.game.describe_screen({ name = page.name, items = labels, selected = page.selected })
end

local function follow_the_game()
  local view, player = aggro.storage, playthrough.player()
  local top, root = menu.current()
  local dead = player and not player:alive()
  if root == "game_over" and not dead then return menu.close() end
  if root == "title" and player and dead then
    if not player:exists() or player:state_time() > CORPSE_SECONDS then aggro.game.restart() end
  end
  if top then return end
  local won = quest.won()
  if dead and view.game_over_for ~= player then
    view.game_over_for = player
    offer("game_over")
    -- The screen answers "restart" then, and not the dead player's own script.
    if menu.current() and playthrough.retry_slot() then input.block(true) end
  elseif won and not dead and won:state_time() > VICTORY_SECONDS and view.victory_for ~= won then
    view.victory_for = won
    offer("victory")
  end
end

---@param frame { dt: number }
local function run(frame)
  if not aggro.storage.started then
    aggro.storage.started = true
    input.capture(true)
    if aggro.game.launch() == "title" then offer("title") end
  end
  menu_input.follow(frame.dt)
  for _, control in ipairs(input.presses()) do
    if menu.current() then
      menu_input.press(control)
    elseif keys.drives("pause", control) then
      offer("pause")
    end
  end
  -- So that whoever brings the window back is not thrown straight into the fight.
  if aggro.window.minimized() and not menu.current() then offer("pause") end
  saving.take_keys()
  playthrough.follow()
  follow_the_game()
  local page, screen, items = menu.top()
  if page then
    page.age = page.age + frame.dt
    drawing.draw(page, screen, items)
  end
  describe(page, screen, items)
  saving.draw(frame.dt)
end

-- A load keeps the player's handle, so that does not show it to be another life.
aggro.on("loaded", function(event)
  if event.problem then return end
  local won = quest.won()
  aggro.storage.game_over_for, aggro.storage.fought = nil, nil
  aggro.storage.victory_for = won and won:state_time() > VICTORY_SECONDS and won or nil
end)

-- Handlers are called in the order that they were added. Waiting for the first frame puts this one
-- after every mod's, so the menus are drawn over their HUDs.
local waiting
waiting = aggro.on("frame", function(frame)
  waiting.cancel()
  if aggro.game.launch() == "screenshot" then return end
  aggro.on("frame", run)
  run(frame)
end)
