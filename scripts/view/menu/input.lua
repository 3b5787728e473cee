-- Works the open screen by keyboard, mouse and gamepad. These controls cannot be bound anew, so
-- that no choice of bindings locks the user out of undoing it.
local canvas = require "view.canvas"
local keys = require "view.keys"
local layout = require "view.menu.layout"
local menu = require "view.menu"

local input = aggro.input

local menu_input = {}

local FIRST_REPEAT, NEXT_REPEAT = 0.45, 0.09
local COMMANDS = {}
for command, controls in pairs({
  up = { "up", "w", "pad dpup", "-pad lefty" },
  down = { "down", "s", "tab", "pad dpdown", "pad lefty" },
  left = { "left", "a", "pad dpleft", "-pad leftx" },
  right = { "right", "d", "pad dpright", "pad leftx" },
  choose = { "return", "keypad enter", "space", "pad a" },
  back = { "escape", "mouse right", "pad b" },
  clear = { "delete", "backspace", "pad x" },
  click = { "mouse left" },
}) do
  for _, control in ipairs(controls) do
    COMMANDS[control] = command
  end
end
local STEPS = { up = -1, down = 1, left = -1, right = 1 }

local repeating, repeat_in, dragging, last_x, last_y

---@param name "move"|"accept"|"back"
local function sound(name)
  aggro.audio.play("sounds/menu_" .. name .. ".wav")
end

---@return number x
---@return number y
local function pointer()
  local x, y = input.pointer()
  return x / canvas.scale(), y / canvas.scale()
end

---@param page view.Page
---@param items view.Item[]
---@param index? integer
---@return boolean # whether that item is now the selected one
local function select_item(page, items, index)
  if not (index and items[index]) or items[index].heading then return false end
  if index ~= page.selected then sound("move") end
  page.selected = index
  return true
end

---@param page view.Page
---@param items view.Item[]
---@param step integer
---@param wraps boolean
local function move(page, items, step, wraps)
  for distance = 1, #items do
    local index = page.selected + step * distance
    if select_item(page, items, wraps and (index - 1) % #items + 1 or index) then return end
  end
end

---@param item view.Item
local function choose(item)
  if not item.choose then return end
  sound("accept")
  item.choose()
end

---@param box view.Layout
---@param item view.Item
local function slide(box, item)
  item.slide(math.max(0, math.min((pointer() - box.slider_x) / box.slider_width, 1)))
end

---@param page view.Page
---@param screen view.Screen
---@param items view.Item[]
local function click(page, screen, items)
  local box = layout.of(page, screen, items)
  if not select_item(page, items, layout.item_at(box, page, pointer())) then return end
  local item = items[page.selected]
  if not (item.slide and pointer() > box.slider_x - 12) then return choose(item) end
  dragging = true
  slide(box, item)
end

---@param control string
function menu_input.press(control)
  local page, screen, items = menu.top()
  if not page or page.age < (screen.delay or 0) then return end
  repeating = nil
  if screen.press and screen.press(control) then return end
  local command = COMMANDS[control] or keys.drives("pause", control) and "back"
  local item = items[page.selected] or {}
  if STEPS[command] then
    repeating, repeat_in = control, FIRST_REPEAT
  end
  if command == "up" or command == "down" then
    move(page, items, STEPS[command], true)
  elseif STEPS[command] and item.adjust then
    item.adjust(STEPS[command])
    sound("move")
  elseif command == "choose" then
    choose(item)
  elseif command == "click" then
    click(page, screen, items)
  elseif command == "clear" and item.clear then
    item.clear()
    sound("back")
  elseif command == "back" and screen.closes ~= false then
    menu.back()
    sound("back")
  end
end

---Follows the pointer, the wheel and a key that is held.
---@param dt number
function menu_input.follow(dt)
  local page, screen, items = menu.top()
  local x, y = pointer()
  local moved = last_x and (x ~= last_x or y ~= last_y)
  last_x, last_y = x, y
  dragging = dragging and input.control("mouse left") > 0
  repeating = repeating and input.control(repeating) >= 0.5 and repeating
  if not page or page.age <= (screen.delay or 0) then return end
  local box, item = layout.of(page, screen, items), items[page.selected]
  if dragging and item and item.slide then return slide(box, item) end
  if moved then select_item(page, items, layout.item_at(box, page, x, y)) end
  for _ = 1, math.min(math.abs(input.wheel()), #items) do
    move(page, items, input.wheel() > 0 and -1 or 1, false)
  end
  if not repeating then return end
  -- A long frame is not a long press.
  repeat_in = repeat_in - math.min(dt, NEXT_REPEAT)
  if repeat_in > 0 then return end
  menu_input.press(repeating)
  repeat_in = NEXT_REPEAT
end

return menu_input
