-- A stack of screens, each a list of items. The stack is in storage and names its screens, so a
-- reload keeps the user's place.

---@class view.Item
---@field label string
---@field note? string Shown under the list while it is selected.
---@field heading? boolean It names those after it, and cannot be selected.
---@field warning? boolean It is drawn in red.
---@field value? string Shown at its right.
---@field detail? string Shown in a column to the right of that.
---@field switch? boolean Shown as on or off.
---@field share? number Shown as a slider, from 0 to 1.
---@field link? string The screen that it opens. It is left out if there is none of that name.
---@field choose? fun()
---@field adjust? fun(step: integer) Left and right give -1 and 1.
---@field slide? fun(share: number) The slider was dragged.
---@field clear? fun() Delete was pressed.

---@class view.Screen
---@field items fun(): view.Item[] Called on every frame.
---@field title? string
---@field layout? "panel"|"side"|"center"|"foot" "panel"
---@field pauses? boolean When it is the first to open: true.
---@field blocks? boolean It keeps the controls from the player: true.
---@field selected? integer The item that is selected when it opens: 1.
---@field closes? boolean Going back closes it: true.
---@field delay? number Seconds before it shows and answers.
---@field press? fun(control: string): boolean? Sees each press first, and answers true to take it.
---@field backdrop? fun(age: number) Draws under it. It has been showing for `age` seconds.
---@field draw? fun() Draws over it.

---@class view.Page An open screen.
---@field name string
---@field selected integer
---@field first integer The first item in view.
---@field age number

local menu = {
  screens = {}, ---@type table<string, view.Screen>
}

local added = {} ---@type table<string, (fun(): view.Item?)[]>
local replaced = {} ---@type table<string, table<string, view.Item|false>> by screen and label

---@return view.Page[]
local function stack()
  aggro.storage.menus = aggro.storage.menus or {}
  return aggro.storage.menus
end

-- Only when the stack changes, so that a mod may pause the game or free the mouse for itself.
local function apply_stack()
  local first, last = stack()[1], stack()[#stack()]
  local root, top = first and menu.screens[first.name], last and menu.screens[last.name]
  aggro.game.pause(root ~= nil and root.pauses ~= false)
  aggro.input.block(top ~= nil and top.blocks ~= false)
  aggro.input.capture(last == nil)
end

---Opens a screen over those that are open.
---@param name string
function menu.open(name)
  if not menu.screens[name] then error(('there is no screen "%s"'):format(name), 2) end
  table.insert(
    stack(),
    { name = name, selected = menu.screens[name].selected or 1, first = 1, age = 0 }
  )
  apply_stack()
end

---Closes the top screen.
function menu.back()
  table.remove(stack())
  apply_stack()
end

---Closes them all.
function menu.close()
  aggro.storage.menus = {}
  apply_stack()
end

---Closes them all, and starts the level again.
function menu.restart()
  aggro.game.restart()
  menu.close()
end

---@return string? top the name of the screen that is showing
---@return string? root that of the first to open
function menu.current()
  local first, last = stack()[1], stack()[#stack()]
  return last and last.name, first and first.name
end

---Adds an item to a screen, before its last. Call it from a file's top level.
---@param name string
---@param item view.Item|fun(): view.Item?
function menu.add(name, item)
  added[name] = added[name] or {}
  table.insert(added[name], type(item) == "function" and item or function()
    return item
  end)
end

---Puts an item in place of a screen's own of that label. Call it from a file's top level.
---@param name string
---@param label string
---@param item view.Item|false
function menu.replace(name, label, item)
  replaced[name] = replaced[name] or {}
  replaced[name][label] = item
end

---@param name string
---@param label string
function menu.remove(name, label)
  menu.replace(name, label, false)
end

---@param label string
---@param name string
---@return view.Item # one that opens a screen
function menu.link(label, name)
  return {
    label = label,
    link = name,
    choose = function()
      menu.open(name)
    end,
  }
end

---@return view.Item
function menu.back_item()
  return { label = "Back", choose = menu.back }
end

---@param name string
---@return view.Item[]
local function items_of(name)
  local own = menu.screens[name].items()
  local items = table.move(own, 1, #own, 1, {})
  for _, make in ipairs(added[name] or {}) do
    local item = make()
    if item then table.insert(items, math.max(#items, 1), item) end
  end
  local shown, changes = {}, replaced[name] or {}
  for _, item in ipairs(items) do
    if changes[item.label] ~= nil then item = changes[item.label] end
    if item and (not item.link or menu.screens[item.link]) then table.insert(shown, item) end
  end
  return shown
end

---What is showing. A screen that a reload has taken away, or that fails, is closed.
---@return view.Page?
---@return view.Screen
---@return view.Item[]
function menu.top()
  local page = stack()[#stack()]
  local screen = page and menu.screens[page.name]
  if page and not screen then
    menu.back()
    return menu.top()
  end
  if not page then return nil, screen, {} end
  local ok, items = pcall(items_of, page.name)
  if not ok then
    menu.back()
    error(items, 0)
  end
  page.selected = math.max(1, math.min(page.selected, #items))
  while page.selected < #items and items[page.selected].heading do
    page.selected = page.selected + 1
  end
  return page, screen, items
end

return menu
