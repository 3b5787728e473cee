-- What the player carries, in a list at the bottom right. An item's name, such as "gold_key", is
-- shown as "Gold key".
local canvas = require "view.canvas"
local hud = require "view.hud"
local keys = require "view.keys"
local theme = require "view.theme"

local MARGIN, MOST_ROWS, WIDEST = 16, 8, 220
local STYLE = { size = 18, font = "bold" }
local GEM = { 0, -4, 3, -1, 0, 4, -3, -1 }
local KEY_PARTS = {
  { -5, -1, -3.5, -2.5, -1.5, -2.5, 0, -1, 0, 1, -1.5, 2.5, -3.5, 2.5, -5, 1 },
  { 0, -0.7, 5, -0.7, 5, 2.5, 3.8, 2.5, 3.8, 0.7, 2.9, 0.7, 2.9, 2, 1.8, 2, 1.8, 0.7, 0, 0.7 },
}

local shown = {
  ---A text in place of an item's name. False hides the item.
  ---@type table<string, string|false>
  labels = {},
  ---@type table<string, aggro.Color>
  colors = { silver_key = "#c8d4e4" },
}

---@param item string
---@param count number
---@param y number
local function draw_item(item, count, y)
  local label = aggro.text.translate(shown.labels[item] or keys.title(item))
  label = canvas.fit(label, WIDEST, STYLE) .. (count ~= 1 and ("  ×%.10g"):format(count) or "")
  local color = shown.colors[item] or theme.accent
  local width = canvas.measure(label, STYLE) + 52
  local x = canvas.size() - MARGIN - width
  canvas.slab(x, y, width, 28, canvas.fade(theme.ink, 0.8))
  for _, points in ipairs(item:lower():find("key") and KEY_PARTS or { GEM }) do
    canvas.shape(points, x + 21, y + 14, color, { size = 2.3 })
  end
  canvas.text(label, x + 40, y + 4, STYLE)
end

hud.add("inventory", function(player)
  local items, rows = player.data.inventory, 0
  local y = select(2, canvas.size()) - 44
  for item, count in pairs(type(items) == "table" and items or {}) do
    local is_item = type(item) == "string" and type(count) == "number" and count > 0
    if is_item and shown.labels[item] ~= false and rows < MOST_ROWS then
      draw_item(item, count, y - rows * 32)
      rows = rows + 1
    end
  end
end, { behind = "health" })

return shown
