-- aggro model --view: the lists of clips and meshes, the scrubber and the captions.
local marks = require "commands.model.marks"
local native = require "kernel.native"

local panels = {}

-- Sizes are for a window 720 pixels high.
local ROW, LIST_WIDTH, BAR, MARGIN = 20, 230, 84, 24
local LONGEST_NAME = 25
local BACK, DIM, ACCENT, MARKER = "#14181ed8", "#a9b0b8", "#ffc83d", "#ff6a55"
local HELP =
  "Space plays   Left, Right step   Up, Down change clip   S slows   F frames   Drag to turn"

local scrolls = { clips = 0, meshes = 0 } ---@type table<string, number> the rows above each list
local followed ---@type integer? the clip that was last scrolled into view
local dragged ---@type "bar"|"list"|"scene"|nil where the button went down

---@param view kernel.Viewing
---@return number width in the units above
---@return number height
---@return number scale
local function size_of(view)
  local width, height = view.api.ui.size()
  local scale = math.max(height / 720, 0.75)
  return width / scale, height / scale, scale
end

---@class kernel.ViewerList
---@field name string
---@field x number
---@field rows { text: string, aside?: string, on: boolean, click: fun() }[]

---@param view kernel.Viewing
---@return kernel.ViewerList[]
local function lists_of(view)
  local clips, meshes = {}, {}
  for number = 0, #view.facts.clips do
    local clip = view.facts.clips[number]
    clips[number + 1] = {
      text = clip and clip.name:match("[^|]*$") or "(at rest)",
      aside = clip and ("%.2f"):format(clip.seconds),
      on = number == view.clip,
      click = function()
        view.clip, view.seconds = number, 0
      end,
    }
  end
  for number, node in ipairs(view.facts.nodes) do
    local shown = node.has_mesh and native.model.shown(view.actors[1], number)
    meshes[#meshes + 1] = node.has_mesh and { text = node.name, on = shown } or nil
    if node.has_mesh then
      meshes[#meshes].click = function()
        for _, actor in ipairs(view.actors) do
          native.model.shown(actor, number, not shown)
        end
      end
    end
  end
  local right = { name = "meshes", x = size_of(view) - LIST_WIDTH, rows = meshes }
  return { { name = "clips", x = 0, rows = clips }, meshes[2] and right or nil }
end

---@param view kernel.Viewing
---@return integer
local function rows_in_view(view)
  return math.max(math.floor((select(2, size_of(view)) - BAR) / ROW) - 2, 1)
end

---@param view kernel.Viewing
---@return boolean # whether the pointer is a panel's, and not the camera's
function panels.take_pointer(view)
  local input, width, height, scale = view.api.input, size_of(view)
  local x, y = input.pointer()
  local clicked, over = false, y / scale > height - BAR and "bar" or "scene"
  for _, control in ipairs(input.presses()) do
    clicked = clicked or control == "mouse left"
  end
  for _, list in ipairs(over == "scene" and lists_of(view) or {}) do
    local line = math.floor(y / scale / ROW - 0.5)
    if x / scale >= list.x and x / scale < list.x + LIST_WIDTH and line <= #list.rows then
      local row = line > 0 and list.rows[line + math.floor(scrolls[list.name])]
      over, scrolls[list.name] = "list", scrolls[list.name] - 3 * input.wheel()
      if clicked and row then row.click() end
    end
  end
  dragged = clicked and over or input.control("mouse left") > 0 and dragged or nil
  local clip = view.facts.clips[view.clip]
  if dragged == "bar" and clip then
    view.seconds, view.playing = clip.seconds * (x / scale - MARGIN) / (width - 2 * MARGIN), false
  end
  return (dragged or over) ~= "scene"
end

---@param view kernel.Viewing
---@return fun(x: number, y: number, width: number, height: number, color: string) rect
---@return fun(text: string, x: number, y: number, color?: string, align?: string) text
local function pens_of(view)
  local ui, scale = view.api.ui, select(3, size_of(view))
  local function rect(x, y, width, height, color)
    ui.rect(x * scale, y * scale, width * scale, height * scale, color)
  end
  return rect,
    function(text, x, y, color, align)
      ui.text(text, x * scale, y * scale, { size = 14 * scale, color = color, align = align })
    end
end

---Long names tend to differ at their ends.
---@param name string
---@return string
local function shortened(name)
  if (utf8.len(name) or 0) <= LONGEST_NAME then return name end
  return name:sub(1, utf8.offset(name, 10) - 1)
    .. "…"
    .. name:sub(utf8.offset(name, 10 - LONGEST_NAME))
end

---@param view kernel.Viewing
---@param list kernel.ViewerList
local function draw_list(view, list)
  local rect, text = pens_of(view)
  local count = math.min(#list.rows, rows_in_view(view))
  scrolls[list.name] = math.min(math.max(scrolls[list.name], 0), #list.rows - count)
  rect(list.x, 0, LIST_WIDTH, (count + 2) * ROW, BACK)
  text(list.name == "clips" and "Clips" or "Meshes: click to hide", list.x + 10, ROW / 2, DIM)
  for line = 1, count do
    local row, y = list.rows[line + math.floor(scrolls[list.name])], (line + 0.5) * ROW
    local lit, unlit = list.name == "clips" and ACCENT or nil, list.name ~= "clips" and "#6c737b"
    text(shortened(row.text), list.x + 10, y, row.on and lit or not row.on and unlit or nil)
    if row.aside then text(row.aside, list.x + LIST_WIDTH - 8, y, DIM, "right") end
  end
end

---@param view kernel.Viewing
---@param clip kernel.ClipFacts
local function draw_scrubber(view, clip)
  local width, height = size_of(view)
  local rect, text = pens_of(view)
  local function x_of(seconds)
    return MARGIN + (width - 2 * MARGIN) * math.min(seconds / math.max(clip.seconds, 1e-6), 1)
  end
  local y = height - 30
  rect(MARGIN, y, width - 2 * MARGIN, 4, "#ffffff40")
  local free = 0 -- where the last name ends
  for _, marker in ipairs(view.markers) do
    local x, label = x_of(marker.seconds), ("%s %.2f"):format(marker.name, marker.seconds)
    local wide = view.api.ui.measure(label, { size = 14 })
    free = math.max(free + 8, x - wide / 2) + wide
    rect(x - 1, y - 7, 2, 18, MARKER)
    text(label, free, y - 25, MARKER, "right")
  end
  for i, actor in ipairs(view.actors) do
    rect(x_of(select(2, actor:animation()) or 0) - 3, y - 6, 6, 16, i == 1 and ACCENT or DIM)
  end
end

---@param view kernel.Viewing
---@return string
local function caption(view)
  local clip, scale = view.facts.clips[view.clip], view.actors[1].props.scale
  local parts = { view.request.operands[1]:match("[^/]*$"), clip and clip.name or "at rest" }
  parts[#parts + 1] = clip and ("%.2f of %.2f s"):format(view.seconds, clip.seconds) or nil
  if clip and clip.travel:length() >= 0.005 then
    parts[#parts + 1] = ("travels %.2f m"):format(clip.travel:length())
  end
  parts[#parts + 1] = view.speed ~= 1 and ("speed %g"):format(view.speed) or nil
  parts[#parts + 1] = scale ~= 1 and ("scale %g"):format(scale) or nil
  return table.concat(parts, "     ")
end

---A screenshot has only the caption and the scrubber.
---@param view kernel.Viewing
function panels.draw(view)
  local width, height = size_of(view)
  local rect, text = pens_of(view)
  rect(0, height - BAR, width, BAR, BACK)
  text(caption(view), MARGIN, height - BAR + 8)
  if view.facts.clips[view.clip] then draw_scrubber(view, view.facts.clips[view.clip]) end
  if not view.request.window then return end
  if followed ~= view.clip then
    followed = view.clip
    scrolls.clips = math.min(math.max(scrolls.clips, followed + 1 - rows_in_view(view)), followed)
  end
  for _, list in ipairs(lists_of(view)) do
    draw_list(view, list)
  end
  text(HELP, MARGIN, height - 19, DIM)
  for i, mark in ipairs(marks.LIST) do
    local x = width - MARGIN - 80 * (#marks.LIST - i)
    local label = mark.key:upper() .. " " .. mark.name
    text(label, x, height - 19, view.drawn[mark.name] and ACCENT or DIM, "right")
  end
end

return panels
