-- Draws the open screen.
local canvas = require "view.canvas"
local layout = require "view.menu.layout"
local theme = require "view.theme"

local drawing = {}

local SLIDE_SECONDS, DETAIL_WIDTH = 0.15, 190
local PROMPTS = {
  keyboard = { choose = "Enter", adjust = "← →", clear = "Delete", back = "Esc" },
  gamepad = { choose = "A", adjust = "← →", clear = "X", back = "B" },
}

---@param item view.Item
---@param box view.Layout
---@param middle number
---@param color string
---@param lit string
---@return number # the width that it took
local function draw_value(item, box, middle, color, lit)
  local right, track = box.x + box.width - 20, canvas.fade(color, 0.25)
  if item.switch ~= nil then
    canvas.rect(right - 44, middle - 11, 44, 22, item.switch and lit or track, { radius = 11 })
    local knob = item.switch and (lit == theme.ink and theme.accent or theme.ink) or color
    canvas.rect(right - (item.switch and 19 or 41), middle - 8, 16, 16, knob, { radius = 8 })
    return 44
  end
  local style = { size = 20, align = "right", color = color }
  local column = item.detail and DETAIL_WIDTH or 0
  if item.detail then
    canvas.text(canvas.fit(item.detail, column - 20, style), right, middle - 10, style)
  end
  local text = canvas.fit(item.value or "", box.width * 0.6 - column, style)
  local width = column + canvas.text(text, right - column, middle - 10, style)
  if not item.share then return width end
  local filled = box.slider_width * math.max(0, math.min(item.share, 1))
  canvas.rect(box.slider_x, middle - 3, box.slider_width, 6, track, { radius = 3 })
  canvas.rect(box.slider_x, middle - 3, filled, 6, lit, { radius = 3 })
  canvas.slab(box.slider_x + filled - 5, middle - 10, 10, 20, lit)
  return right - box.slider_x
end

---@param item view.Item
---@param box view.Layout
---@param y number
---@param selected boolean
local function draw_row(item, box, y, selected)
  local middle = y + box.row / 2
  if item.heading and item.value then
    draw_value(item, box, middle, theme.dim, theme.dim)
    return
  elseif item.heading then
    local style = { size = 16, font = "bold", color = theme.dim }
    local text = canvas.fit(item.label, box.width - 80, style)
    local used = canvas.text(text, box.x + 20, middle - 4, style) + 32
    return canvas.rect(box.x + used, middle + 4, box.width - used, 1, canvas.fade(theme.dim, 0.35))
  end
  local lit = item.warning and theme.danger or theme.accent
  local color = selected and theme.ink or item.warning and theme.danger or theme.paper
  if selected then canvas.slab(box.x, y + 2, box.width, box.row - 4, lit) end
  local used = draw_value(item, box, middle, color, selected and theme.ink or lit)
  local centered = box.kind == "center"
  local size = box.kind == "panel" and 22 or box.row * 0.58
  local style = { size = size, font = "bold", color = color, align = centered and "center" or nil }
  local text = canvas.fit(item.label, box.width - used - 56, style)
  canvas.text(text, box.x + (centered and box.width / 2 or 20), middle - size / 2, style)
end

---@param title string
---@param box view.Layout
local function draw_side(title, box)
  local _, height = canvas.size()
  local foot, top = box.x + box.width + 30, box.x + box.width + 30 + height / 4
  local shade = canvas.fade(theme.ink, 0.9)
  canvas.shape({ -2, -2, top, -2, foot, height + 2, -2, height + 2 }, 0, 0, shade)
  canvas.shape({ top, -2, top + 6, -2, foot + 6, height + 2, foot, height + 2 }, 0, 0, theme.accent)
  local style = { size = 120, font = "bold" }
  local room = box.width + 100
  style.size = math.max(36, math.min(120, 118 * room / math.max(canvas.measure(title, style), 1)))
  local text, y = canvas.fit(title, room, style), box.y - 56 - style.size
  style.color = theme.danger
  canvas.text(text, box.x + 4, y + 5, style)
  style.color = theme.paper
  canvas.text(text, box.x, y, style)
end

---@param title string
---@param box view.Layout
local function draw_panel(title, box)
  local x, y, width = box.x - 40, box.y - 94, box.width + 80
  canvas.fill(canvas.fade(theme.ink, 0.45))
  canvas.rect(x, y, width, 640, canvas.fade(theme.ink, 0.95), { radius = 10 })
  canvas.slab(box.x, y + 30, 8, 40, theme.accent)
  local style = { size = 44, font = "bold" }
  canvas.text(canvas.fit(title, box.width - 20, style), box.x + 20, y + 28, style)
end

---@param screen view.Screen
---@param item view.Item
---@param box view.Layout
local function draw_footer(screen, item, box)
  local _, height = canvas.size()
  local names, x = PROMPTS[aggro.input.device()], box.x + 20
  local y = box.kind == "panel" and box.y + 506 or height - 56
  for _, prompt in ipairs({
    { item.choose, names.choose, "Choose" },
    { item.adjust, names.adjust, "Change" },
    { item.clear, names.clear, "Clear" },
    { screen.closes ~= false, names.back, "Back" },
  }) do
    if prompt[1] then x = x + canvas.prompt(prompt[2], prompt[3], x, y, 0.8) + 24 end
  end
  if not (item.note and box.kind == "panel") then return end
  local style = { size = 17, color = item.warning and theme.danger or theme.dim }
  local note = canvas.fit(item.note, 2.6 * box.width, style)
  style.wrap = box.width - 40
  canvas.text(note, box.x + 20, box.y + 430, style)
end

---@param page view.Page
---@param screen view.Screen
---@param items view.Item[]
function drawing.draw(page, screen, items)
  local age = page.age - (screen.delay or 0)
  if age < 0 then return end
  local box = layout.of(page, screen, items)
  if screen.backdrop then screen.backdrop(age) end
  if box.kind == "side" then draw_side(screen.title or "", box) end
  if box.kind == "panel" then draw_panel(screen.title or "", box) end
  if box.kind ~= "center" then draw_footer(screen, items[page.selected] or {}, box) end
  local height = box.count * box.row
  if box.count < #items then
    local top = box.y + height * (page.first - 1) / #items
    canvas.rect(box.x + box.width + 16, top, 4, height * box.count / #items, theme.dim)
  end
  local rise = 12 * math.max(1 - age / SLIDE_SECONDS, 0) ^ 2
  for row = 0, box.count - 1 do
    local index = page.first + row
    draw_row(items[index], box, box.y + row * box.row + rise, index == page.selected)
  end
  if screen.draw then screen.draw() end
end

return drawing
