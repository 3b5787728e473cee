-- Where a screen's rows are, for both the drawing and the pointer.
local canvas = require "view.canvas"

---@class view.Layout
---@field kind "panel"|"side"|"center"
---@field x number
---@field y number
---@field width number
---@field row number the height of each
---@field count integer the rows in view
---@field slider_x number
---@field slider_width number

local layout = {}

---It also scrolls the page to keep the selected item in view.
---@param page view.Page
---@param screen view.Screen
---@param items view.Item[]
---@return view.Layout
function layout.of(page, screen, items)
  local width, height = canvas.size()
  local box = { kind = screen.layout or "panel", slider_width = 220 }
  local bottom = height - 80
  if box.kind == "side" then
    box.x, box.y, box.width, box.row = 72, height / 2 - 60, 330, 52
    box.row = math.max(36, math.min(box.row, (bottom - box.y) / math.max(#items, 1)))
  elseif box.kind == "foot" then
    box.kind, bottom = "center", height - 40
    box.x, box.width, box.row = width / 2 - 170, 340, 46
    box.y = bottom - box.row * math.min(#items, 4)
  elseif box.kind == "center" then
    box.x, box.y, box.width, box.row = width / 2 - 170, height / 2 + 60, 340, 46
  else
    box.x, box.y, box.width, box.row = width / 2 - 380, height / 2 - 226, 760, 38
    bottom = box.y + 11 * box.row
  end
  box.count = math.min(#items, math.floor((bottom - box.y) / box.row + 1e-6))
  box.slider_x = box.x + box.width - box.slider_width - 96
  local above = items[page.selected - 1]
  local highest = page.selected - (above and above.heading and 1 or 0)
  page.first = math.max(page.selected - box.count + 1, math.min(page.first, highest))
  page.first = math.max(1, math.min(page.first, #items - box.count + 1))
  return box
end

---@param box view.Layout
---@param page view.Page
---@param x number
---@param y number
---@return integer? # the index of the item there
function layout.item_at(box, page, x, y)
  local row = math.floor((y - box.y) / box.row)
  if x < box.x or x > box.x + box.width or row < 0 or row >= box.count then return nil end
  return page.first + row
end

return layout
