-- `aggro.ui` in units that grow with the window: it is at least 960 wide and 720 high.
-- Texts are translated, and drawn in the theme's fonts.
local theme = require "view.theme"

local ui = aggro.ui

local canvas = {}

local SMALLEST_TEXT, LARGEST_TEXT, LONGEST_LINE = 4, 256, 400

---@return number # pixels for each unit
function canvas.scale()
  local width, height = ui.size()
  return math.max(math.min(width / 960, height / 720), 0.01)
end

---@return number width
---@return number height
function canvas.size()
  local width, height = ui.size()
  return width / canvas.scale(), height / canvas.scale()
end

---@param place aggro.Place
---@return number? x nil behind the camera
---@return number? y
function canvas.project(place)
  local x, y = aggro.camera.project(place)
  if x and y then return x / canvas.scale(), y / canvas.scale() end
end

---@param color string "#rrggbb" or "#rgb"
---@param opacity number
---@return string
function canvas.fade(color, opacity)
  if #color < 7 then color = color:gsub("%x", "%0%0") end
  return ("%s%02x"):format(color:sub(1, 7), math.floor(255 * math.max(0, math.min(opacity, 1))))
end

local LENGTHS = { radius = true, border = true, blur = true, size = true, wrap = true }

---@param style? table
---@return table
local function in_pixels(style)
  local scaled, scale = {}, canvas.scale()
  for key, value in pairs(style or {}) do
    scaled[key] = LENGTHS[key] and value * scale or value
  end
  return scaled
end

---@param style? aggro.TextStyle
---@return aggro.TextStyle
local function text_style(style)
  local scaled = in_pixels(style)
  local size = math.floor((scaled.size or (20 * canvas.scale())) + 0.5)
  scaled.size = math.max(SMALLEST_TEXT, math.min(size, LARGEST_TEXT))
  scaled.color = scaled.color or theme.paper
  scaled.font = theme.fonts[scaled.font or "regular"] or scaled.font
  return scaled
end

---@param text any
---@return any
local function translated(text)
  return type(text) == "string" and aggro.text.translate(text) or text
end

---@param x number
---@param y number
---@param width number
---@param height number
---@param color aggro.Color
---@param style? table as `aggro.ui.rect` takes it
function canvas.rect(x, y, width, height, color, style)
  local scale = canvas.scale()
  ui.rect(x * scale, y * scale, width * scale, height * scale, color, in_pixels(style))
end

---@param color aggro.Color
function canvas.fill(color)
  local width, height = ui.size()
  ui.rect(0, 0, width, height, color)
end

---@param points number[] x and y in turn, from the place given
---@param x number
---@param y number
---@param color aggro.Color
---@param pose? { size?: number, angle?: number } a factor, and degrees clockwise
function canvas.shape(points, x, y, color, pose)
  local scale, size = canvas.scale(), pose and pose.size or 1
  local angle, placed = math.rad(pose and pose.angle or 0), {}
  local cos, sin = math.cos(angle) * size, math.sin(angle) * size
  for i = 1, #points, 2 do
    placed[i] = (x + points[i] * cos - points[i + 1] * sin) * scale
    placed[i + 1] = (y + points[i] * sin + points[i + 1] * cos) * scale
  end
  ui.polygon(placed, color)
end

---A bar that leans to the right, as all of this game's do.
---@param x number
---@param y number
---@param width number
---@param height number
---@param color aggro.Color
function canvas.slab(x, y, width, height, color)
  if width <= 0 then return end
  local lean = height / 8
  canvas.shape({ lean, 0, width + lean, 0, width - lean, height, -lean, height }, x, y, color)
end

---@param text string
---@param style? aggro.TextStyle
---@return number width
---@return number height
function canvas.measure(text, style)
  local width, height = ui.measure(translated(text), text_style(style))
  return width / canvas.scale(), height / canvas.scale()
end

---@param text string
---@param x number
---@param y number its top
---@param style? aggro.TextStyle
---@return number width
---@return number height
function canvas.text(text, x, y, style)
  local scale = canvas.scale()
  local width, height =
    ui.text(translated(text), math.floor(x * scale), math.floor(y * scale), text_style(style))
  return width / scale, height / scale
end

---Puts any text on one line, and cuts it short between characters if it is wider than `width`.
---@param text any
---@param width number
---@param style? aggro.TextStyle
---@return string
function canvas.fit(text, width, style)
  local whole = translated(tostring(text))
  local line = whole:sub(1, LONGEST_LINE):gsub("[\0-\31]+", " ")
  local function fits(part)
    return ui.measure(part, text_style(style)) <= width * canvas.scale()
  end
  local function cut(bytes)
    while bytes > 0 and line:find("^[\128-\191]", bytes + 1) do
      bytes = bytes - 1
    end
    return line:sub(1, bytes) .. "…"
  end
  -- `canvas.text` translates what it is given, and must not do so twice.
  if #line < LONGEST_LINE and fits(line) then return line == whole and tostring(text) or line end
  local short, too_long = 0, #line
  while too_long - short > 1 do
    local middle = math.floor((short + too_long) / 2)
    if fits(cut(middle)) then
      short = middle
    else
      too_long = middle
    end
  end
  return cut(short)
end

---A key's cap, with what it does beside it.
---@param key string
---@param meaning string
---@param x number
---@param y number
---@param opacity? number
---@return number width
function canvas.prompt(key, meaning, x, y, opacity)
  opacity = opacity or 1
  local ink, paper = canvas.fade(theme.ink, opacity), canvas.fade(theme.paper, opacity)
  local style = { size = 15, font = "bold", color = ink, align = "center" }
  local cap = math.max(canvas.measure(key, style) + 14, 24)
  canvas.rect(x, y, cap, 24, paper, { radius = 5 })
  canvas.text(key, x + cap / 2, y + 4, style)
  local width = canvas.text(meaning, x + cap + 8, y + 3, { size = 17, color = paper, shadow = ink })
  return cap + 8 + width
end

return canvas
