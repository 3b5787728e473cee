-- The mods that were found, and why any of them did not load.
local menu = require "view.menu"
local rules = require "game.rules"

---@param mod table one of `aggro.mods()`
---@return string
local function about(mod)
  local lines = {}
  table.insert(lines, mod.problem or mod.description and aggro.text.translate(mod.description))
  if mod.author then table.insert(lines, aggro.text.translate("By {author}.", mod)) end
  if not mod.problem then table.insert(lines, mod.path) end
  return table.concat(lines, "  ")
end

menu.screens.mods = {
  title = "Mods",
  items = function()
    local items = {}
    for _, mod in ipairs(aggro.mods()) do
      local is_hidden = mod.name == "base" and rules.name ~= "base" and not mod.problem
      items[#items + 1] = not is_hidden
          and {
            label = mod.title or mod.name or mod.path,
            value = mod.loaded and mod.version or not mod.loaded and "Not loaded" or nil,
            warning = not mod.loaded,
            note = about(mod),
          }
        or nil
    end
    local folder = aggro.game.mod_folder()
    table.insert(items, {
      label = "To add a mod",
      note = folder and aggro.text.translate(
        "Put its folder or zip in {folder}, and start the game again.",
        { folder = folder }
      ),
    })
    table.insert(items, menu.back_item())
    return items
  end,
}
