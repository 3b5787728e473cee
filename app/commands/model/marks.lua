-- aggro model --view: what is drawn over the model.
local native = require "kernel.native"
local validate = require "kernel.base.validate"

local marks = {}

local MOST_BONES, NEAR_PIXELS, LINE = 1000, 12, 20
local BONE, PART, OTHER, PATH = "#ffffffd0", "#ffc83d", "#9fe3ff", "#ff6ad5"
local FINGERS = { thumb = true, index = true, middle = true, ring = true, little = true }
local HOVERED = { size = 16, font = "bold", outline = "#000000d0" }

---@param view kernel.Viewing
---@param actor aggro.Actor
---@return { x: number, y: number }[] # by node, with gaps for those behind the camera
local function project_nodes(view, actor)
  local dots = {}
  for i, place in ipairs(native.model.places(actor)) do
    local x, y = view.api.camera.project(place)
    dots[i] = x and i <= MOST_BONES and { x = x, y = y } or nil
  end
  return dots
end

---@param view kernel.Viewing
---@param actor aggro.Actor
local function draw_bones(view, actor)
  local ui, dots, parts = view.api.ui, project_nodes(view, actor), {}
  local pointer_x, pointer_y = view.api.input.pointer()
  local nearest, least = nil, NEAR_PIXELS
  for _, part in ipairs(view.facts.parts) do
    parts[part.node] = part.name
  end
  for i, node in ipairs(view.facts.nodes) do
    local dot, from = dots[i], dots[node.parent]
    -- A skinned mesh's own node moves nothing.
    if dot and (node.is_joint or not node.has_mesh) then
      if from and node.parent > 1 then
        ui.line(from.x, from.y, dot.x, dot.y, "#00000090", 3.5)
        ui.line(from.x, from.y, dot.x, dot.y, BONE, 1.5)
      end
      ui.rect(dot.x - 3, dot.y - 3, 6, 6, parts[i] and PART or OTHER, { radius = 3 })
      local miss = native.vec3(dot.x - pointer_x, dot.y - pointer_y, 0):length()
      if miss < least then
        nearest, least = i, miss
      end
    end
  end
  if not nearest then return end
  local name = view.facts.nodes[nearest].name .. (parts[nearest] and ": " .. parts[nearest] or "")
  ui.text(name, pointer_x + 14, pointer_y - 8, HOVERED)
end

---@param ui table
---@param text string
---@param x number of its left end, or with `leftwards` of its right
---@param y number of its middle
---@param color aggro.Color
---@param leftwards? boolean
local function draw_label(ui, text, x, y, color, leftwards)
  local style = { size = LINE - 5, color = color }
  local width = ui.measure(text, style) + 8
  x = leftwards and x - width or x
  ui.rect(x, y - LINE / 2 + 1, width, LINE - 2, "#14181ed8")
  ui.text(text, x + 4, y - style.size / 2, style)
end

---Lists them down the side, each joined to its place.
---@param ui table
---@param labels { x: number, y: number, name: string }[]
---@param side integer -1 for the left, and 1 for the right
local function draw_column(ui, labels, side)
  local edge, y = -math.huge, -math.huge
  table.sort(labels, function(a, b)
    return a.y < b.y or a.y == b.y and a.name < b.name
  end)
  for _, label in ipairs(labels) do
    edge = math.max(edge, side * label.x + 70)
  end
  for _, label in ipairs(labels) do
    y = math.max(y + LINE, label.y - LINE)
    ui.line(label.x, label.y, side * edge, y, PART)
    ui.rect(label.x - 3, label.y - 3, 6, 6, PART, { radius = 3 })
    draw_label(ui, label.name, side * edge, y, PART, side < 0)
  end
end

---Fingers are left to the pointer, since they would crowd out the rest.
---@param view kernel.Viewing
---@param actor aggro.Actor
local function draw_parts(view, actor)
  if actor ~= view.actors[1] then return end
  local dots, lefts, rights = project_nodes(view, actor), {}, {}
  for _, part in ipairs(view.facts.parts) do
    local dot = dots[part.node]
    if dot and not FINGERS[part.name:match("_(%l+)_")] then
      table.insert(
        part.name:find("^left") and lefts or rights,
        { x = dot.x, y = dot.y, name = part.name }
      )
    end
  end
  draw_column(view.api.ui, rights, -1)
  draw_column(view.api.ui, lefts, 1)
end

---@param view kernel.Viewing
---@param actor aggro.Actor
local function draw_zones(view, actor)
  local zones, ui = view.api.debug.draw_zones(actor), view.api.ui
  if actor ~= view.actors[1] then return end
  local x = ui.size() * (view.request.window and 0.2 or 0.02)
  for i, zone in ipairs(zones) do
    draw_label(ui, ("%s ×%g"):format(zone.name, zone.damage), x, LINE * i, zone.color)
  end
  if not zones[1] then draw_label(ui, "It has no zones", x, LINE, BONE) end
end

---@param view kernel.Viewing
---@param actor aggro.Actor
local function draw_path(view, actor)
  local ui, last_x, last_y = view.api.ui, nil, nil
  for _, place in ipairs(view.api.debug.pose(actor).root_path or {}) do
    local x, y = view.api.camera.project(place)
    if x and last_x then ui.line(last_x, last_y, x, y, PATH, 3) end
    last_x, last_y = x, y
  end
  if last_x then ui.rect(last_x - 5, last_y - 5, 10, 10, PATH, { radius = 5 }) end
end

---@type { name: string, key: string, draw: fun(view: kernel.Viewing, actor: aggro.Actor) }[]
marks.LIST = {
  { name = "bones", key = "b", draw = draw_bones },
  { name = "parts", key = "n", draw = draw_parts },
  { name = "zones", key = "z", draw = draw_zones },
  { name = "path", key = "p", draw = draw_path },
}

---@param list? string names with commas between
---@param facts kernel.ModelFacts
---@return table<string, boolean>
function marks.chosen(list, facts)
  local known, chosen = {}, { bones = facts.triangles == 0, path = not list }
  for _, mark in ipairs(marks.LIST) do
    known[mark.name] = true
  end
  for name in (list or ""):gmatch("[^,]+") do
    chosen[name] = known[name] or validate.fail("--draw has no %s", validate.unknown(name, known))
  end
  return chosen
end

---@param view kernel.Viewing
function marks.draw(view)
  for _, mark in ipairs(marks.LIST) do
    for _, actor in ipairs(view.drawn[mark.name] and view.actors or {}) do
      mark.draw(view, actor)
    end
  end
end

return marks
