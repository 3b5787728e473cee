-- Marks that stand at places in the world, but are drawn over the picture, so that no wall hides them.
local canvas = require "view.canvas"
local labels = require "view.tools.inspector.labels"
local theme = require "view.theme"

local gizmos = { LIFT = vec3(0, 0.06, 0), ROUTE = "#35e0ff" }

local HALVINGS, RING_SIDES, SMALL = 12, 28, 100

local bottom = math.huge

---Starts a frame.
---@param lowest? number nothing is drawn below this, on the canvas
function gizmos.begin(lowest)
  bottom = lowest or math.huge
  labels.begin(bottom)
end

gizmos.finish = labels.draw

---@param point vec3
---@return number? x nil behind the camera, or below the bottom
---@return number? y
local function project(point)
  local x, y = canvas.project(point)
  if y and y <= bottom then return x, y end
end

---The point of a line that is nearest to `hidden` and can still be drawn.
---@param seen vec3
---@param hidden vec3
---@return vec3
local function last_seen(seen, hidden)
  for _ = 1, HALVINGS do
    local middle = (seen + hidden) / 2
    if project(middle) then
      seen = middle
    else
      hidden = middle
    end
  end
  return seen
end

---@param from vec3
---@param to vec3
---@param color aggro.Color
---@param width? number
function gizmos.line(from, to, color, width)
  local x1, y1 = project(from)
  local x2, y2 = project(to)
  if x1 and not x2 then
    x2, y2 = project(last_seen(from, to))
  elseif x2 and not x1 then
    x1, y1 = project(last_seen(to, from))
  end
  if not (x1 and y1 and x2 and y2) then return end
  local scale = canvas.scale()
  aggro.ui.line(x1 * scale, y1 * scale, x2 * scale, y2 * scale, color, (width or 2) * scale)
end

---@param points vec3[]
---@param color aggro.Color
---@param width? number
function gizmos.path(points, color, width)
  for i = 2, #points do
    gizmos.line(points[i - 1] + gizmos.LIFT, points[i] + gizmos.LIFT, color, width)
  end
end

---@param center vec3
---@param radius number
---@param color aggro.Color
---@param width? number
function gizmos.ring(center, radius, color, width)
  local points = {}
  for side = 0, RING_SIDES do
    points[side + 1] = center + vec3(0, 0, radius):rotated(360 * side / RING_SIDES)
  end
  gizmos.path(points, color, width)
end

---@param point vec3
---@param radius number on the canvas
---@param color aggro.Color
function gizmos.dot(point, radius, color)
  local x, y = project(point)
  if not (x and y) then return end
  canvas.rect(x - radius, y - radius, 2 * radius, 2 * radius, color, { radius = radius })
end

---Four corners round an actor, with a few words under them.
---@param actor aggro.Actor
---@param text string
function gizmos.bracket(actor, text)
  local props, feet = actor.props, actor:position()
  local x, y = canvas.project(feet + vec3(0, props.height / 2, 0))
  if not (x and y) then return end
  local side = (feet - aggro.debug.eye()):flat():normalized():rotated(90)
  local edge_x = canvas.project(feet + vec3(0, props.height / 2, 0) + side) or x
  local metre = math.min(math.abs(edge_x - x), 400)
  local wide, tall = metre * (props.radius + 0.25) + 4, metre * (props.height / 2 + 0.15) + 4
  local arm = math.min(14, wide * 0.7, tall * 0.7)
  for across = -1, 1, 2 do
    for down = -1, 1, 2 do
      local a, b = -across, -down
      local corner = { 0, 0, a * arm, 0, a * arm, b * 3, a * 3, b * 3, a * 3, b * arm, 0, b * arm }
      if y + down * tall < bottom then
        canvas.shape(corner, x + across * wide, y + down * tall, theme.accent)
      end
    end
  end
  labels.add({ text = text, x = x, y = y + tall + 18, color = theme.accent })
  if tall < SMALL then labels.avoid({ x = x, y = y, wide = wide, tall = tall }) end
end

---A spot, with a few words over it.
---@param point vec3
---@param text string
---@param color aggro.Color
function gizmos.tag(point, text, color)
  local x, y = project(point)
  if x and y then labels.add({ text = text, x = x, y = y - 24, color = color, spot = y }) end
end

---@param corners vec3[]
---@param color string "#rrggbb"
function gizmos.triangle(corners, color)
  local points = {}
  local function add(point)
    local x, y = project(point)
    points[#points + 1], points[#points + 2] = x, y
  end
  for i, corner in ipairs(corners) do
    local following = corners[i % 3 + 1]
    local here, there = project(corner), project(following)
    if here then add(corner) end
    if here and not there then add(last_seen(corner, following)) end
    if there and not here then add(last_seen(following, corner)) end
    gizmos.line(corner, following, color, 1.5)
  end
  if #points >= 6 then canvas.shape(points, 0, 0, canvas.fade(color, 0.2)) end
end

return gizmos
