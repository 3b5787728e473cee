-- The game's levels, and those of other mods.
local menu = require "view.menu"
local playthrough = require "view.playthrough"
local rules = require "game.rules"

local names ---@type string[]? A new file brings a reload, so they are looked for once.

---Another game offers the base game's levels only if it starts in one.
---@return string[]
local function find_names()
  local found, with_base = {}, rules.listed or rules.is_base
  for _, name in ipairs(aggro.game.levels()) do
    if with_base or not name:find("^base:") then table.insert(found, name) end
  end
  return found
end

---@param name string
---@return view.Item
local function item_for(name)
  if not playthrough.is_unlocked(name) then
    return { label = "Locked", note = "Reach this level to unlock it." }
  end
  local is_backdrop = rules.listed and select(2, menu.current()) == "title"
  return {
    label = rules.title(name),
    value = name == aggro.world.level() and not is_backdrop and "You are here" or nil,
    choose = function()
      playthrough.enter(name)
    end,
  }
end

menu.screens.levels = {
  title = "Levels",
  items = function()
    names = names or find_names()
    local items, titles, last_owner = {}, {}, nil
    for _, mod in ipairs(aggro.mods()) do
      if mod.loaded then titles[mod.name] = mod.title end
    end
    for _, name in ipairs(names) do
      local owner = rules.place(name) and rules.name or name:match("^(.-):")
      if owner ~= last_owner then
        table.insert(items, { label = titles[owner] or owner, heading = true })
      end
      last_owner = owner
      table.insert(items, item_for(name))
    end
    table.insert(items, menu.back_item())
    return items
  end,
}
