-- The screen for the options in view/options.lua.
local keys = require "view.keys"
local menu = require "view.menu"
local options = require "view.options"

local set = aggro.settings.set

---@param key string
---@param item view.Item
local function make_slider(key, item)
  local option, value = options.all[key], options.get(key)
  local least, most, step = table.unpack(option.range)
  local function snap(wanted)
    wanted = math.floor(math.max(least, math.min(wanted, most)) / step + 0.5) * step
    set(key, tonumber(("%g"):format(wanted))) -- 0.3, and not 0.30000000000000004
  end
  item.value, item.share = option.format(value), (value - least) / (most - least)
  function item.adjust(direction)
    snap(value + direction * step)
  end
  function item.slide(share)
    snap(least + share * (most - least))
  end
end

---@param key string
---@param item view.Item
local function make_choice(key, item)
  local choices, value = options.all[key].choices or { false, true }, options.get(key)
  if type(value) == "boolean" then
    item.switch = value
  else
    local titles = options.all[key].titles
    local title = titles and titles[value] or aggro.text.translate(keys.title(value))
    item.value = aggro.text.translate("‹  {choice}  ›", { choice = title })
  end
  function item.adjust(direction)
    for index, choice in ipairs(choices) do
      if choice == value then set(key, choices[(index + direction - 1) % #choices + 1]) end
    end
  end
  function item.choose()
    item.adjust(1)
  end
end

---@param key string
---@return view.Item
local function item_for(key)
  local item = { label = options.all[key].label }
  local make = options.all[key].range and make_slider or make_choice
  make(key, item)
  return item
end

menu.screens.settings = {
  title = "Settings",
  items = function()
    local items = {
      item_for("master_volume"),
      item_for("effects_volume"),
      item_for("music_volume"),
      item_for("quality"),
      item_for("fullscreen"),
      item_for("fov"),
      item_for("sensitivity"),
      item_for("invert"),
      item_for("shake"),
      item_for("subtitles"),
      menu.link("Controls", "controls"),
      menu.back_item(),
    }
    if options.all.language.choices[2] then table.insert(items, 1, item_for("language")) end
    return items
  end,
}
