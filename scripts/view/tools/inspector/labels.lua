-- Words in the picture. Each moves up until it covers no other, and all are drawn last.
local canvas = require "view.canvas"
local theme = require "view.theme"

---@class view.Extent
---@field x number Its middle.
---@field y number
---@field wide? number Half its width.
---@field tall? number

---@class view.Label: view.Extent
---@field text string
---@field color aggro.Color
---@field spot? number It points down to this `y`.

local labels = {}

local HEIGHT, WIDEST, MOST_SHIFTS = 24, 300, 10

local list, taken, bottom = {}, {}, math.huge

---@param lowest number
function labels.begin(lowest)
  list, taken, bottom = {}, {}, lowest
end

---@param box view.Extent
function labels.avoid(box)
  taken[#taken + 1] = box
end

---@param label view.Label
---@return boolean
local function overlaps(label)
  for _, box in ipairs(taken) do
    local across, down = math.abs(box.x - label.x), math.abs(box.y - label.y)
    if across < box.wide + label.wide and down < box.tall + label.tall then return true end
  end
  return false
end

---@param label view.Label
---@return aggro.TextStyle
local function style_of(label)
  return { size = 16, font = "bold", align = "center", color = label.color }
end

---@param label view.Label
function labels.add(label)
  label.text = canvas.fit(label.text, WIDEST, style_of(label))
  label.wide, label.tall = canvas.measure(label.text, style_of(label)) / 2 + 9, HEIGHT / 2 + 1
  label.y = math.min(label.y, bottom - HEIGHT)
  for _ = 1, MOST_SHIFTS do
    if not overlaps(label) then break end
    label.y = label.y - HEIGHT / 2
  end
  list[#list + 1], taken[#taken + 1] = label, label
end

function labels.draw()
  local shade = canvas.fade(theme.ink, 0.88)
  for _, label in ipairs(list) do
    local x, y = label.x, label.y
    canvas.slab(x - label.wide, y - HEIGHT / 2, 2 * label.wide, HEIGHT, shade)
    if label.spot then
      canvas.shape({ -3, HEIGHT / 2, 3, HEIGHT / 2, 0, label.spot - y - 4 }, x, y, shade)
    end
    canvas.text(label.text, x, y - 8, style_of(label))
  end
end

return labels
