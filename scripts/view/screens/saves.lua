-- The slots to save in, and the saves to load.
local menu = require "view.menu"
local rules = require "game.rules"
local saving = require "view.saving"

local SLOTS = 8

---@param save aggro.Save
---@param choose fun()
---@return view.Item
local function item_for(save, choose)
  local item = { label = saving.label(save.slot), detail = save.date, choose = choose }
  if save.problem then
    item.value, item.warning, item.note =
      "Cannot be loaded", true, save.problem:gsub("^%l", string.upper) .. "."
  else
    local level, seconds =
      aggro.text.translate(rules.title(save.level or "")), math.floor(save.time)
    item.value = ("%s, %d:%02d"):format(level, math.floor(seconds / 60), seconds % 60)
  end
  return item
end

menu.screens.save = {
  title = "Save",
  items = function()
    local items, used = {}, {}
    for _, save in ipairs(aggro.game.saves()) do
      used[save.slot] = save
    end
    for number = 1, SLOTS do
      local slot = tostring(number)
      local function choose()
        if not used[slot] then return aggro.game.save(slot) end
        aggro.storage.replacing = slot
        menu.open("replace")
      end
      items[number] = used[slot] and item_for(used[slot], choose)
        or { label = saving.label(slot), detail = "Empty", choose = choose }
    end
    table.insert(items, menu.back_item())
    return items
  end,
}

menu.screens.replace = {
  title = "Replace this save?",
  items = function()
    local slot = aggro.storage.replacing
    local function replace()
      aggro.game.save(slot)
      menu.back()
    end
    return { { label = "Replace", value = saving.label(slot), choose = replace }, menu.back_item() }
  end,
}

menu.screens.load = {
  title = "Load",
  items = function()
    local items = {}
    for i, save in ipairs(aggro.game.saves()) do
      items[i] = item_for(save, function()
        aggro.game.load(save.slot)
      end)
    end
    table.insert(items, menu.back_item())
    return items
  end,
}
