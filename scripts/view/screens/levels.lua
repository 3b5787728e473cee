-- Every loaded mod's levels.
local keys = require "view.keys"
local menu = require "view.menu"

local names ---@type string[]? A new file brings a reload, so they are looked for once.

menu.screens.levels = {
  title = "Levels",
  items = function()
    names = names or aggro.game.levels()
    local items, titles, last_owner = {}, {}, nil
    for _, mod in ipairs(aggro.mods()) do
      if mod.loaded then titles[mod.name] = mod.title end
    end
    for _, name in ipairs(names) do
      local owner, bare = name:match("^(.-):(.*)$")
      if owner ~= last_owner then
        table.insert(items, { label = titles[owner] or owner, heading = true })
      end
      last_owner = owner
      table.insert(items, {
        label = keys.title(bare),
        value = name == aggro.world.level() and "You are here" or nil,
        choose = function()
          aggro.game.start(name)
          menu.close()
        end,
      })
    end
    table.insert(items, menu.back_item())
    return items
  end,
}
