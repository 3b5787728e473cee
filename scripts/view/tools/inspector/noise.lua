-- The overlay of the latest noises: how far each could carry, and its way to each who heard it.
local canvas = require "view.canvas"
local gizmos = require "view.tools.inspector.gizmos"
local theme = require "view.theme"

local noise = {}

local SECONDS, MOST_NOISES, MOST_HEARERS, WIDEST_RING = 2, 3, 12, 100
local COLORS = { open = "#5cff7d", door = "#ffb04a", wall = "#c08cff" }

---@param heard aggro.Noise
---@param hearer aggro.Hearer
---@param labelled boolean
local function draw_way(heard, hearer, labelled)
  local feet = hearer.actor:position()
  if not hearer.loudness then
    if labelled then gizmos.tag(feet, "hears nothing", theme.dim) end
    return
  end
  local color, points = COLORS[hearer.through or "open"], { heard.position }
  table.move(hearer.corners, 1, #hearer.corners, 2, points)
  table.move({ hearer.from, feet }, 1, 2, #points + 1, points)
  gizmos.path(points, canvas.fade(color, labelled and 1 or 0.35), 1.5 + 3 * hearer.loudness)
  if not labelled then return end
  if hearer.from ~= heard.position then gizmos.ring(hearer.from, 0.3, color) end
  local through = hearer.through and " through a " .. hearer.through or ""
  gizmos.tag(feet, ("%.2f%s"):format(hearer.loudness, through), color)
end

---@param selected? aggro.Actor if it is among the hearers, only its way is drawn
function noise.draw(selected)
  local noises = aggro.debug.noises(SECONDS)
  for index = math.min(#noises, MOST_NOISES), 1, -1 do
    local heard, newest = noises[index], index == 1
    local hearers = heard.hearers
    for _, hearer in ipairs(hearers) do
      if hearer.actor == selected then hearers = { hearer } end
    end
    for i = 1, math.min(#hearers, MOST_HEARERS) do
      draw_way(heard, hearers[i], newest)
    end
    local color = canvas.fade(theme.paper, newest and 0.7 or 0.2)
    if heard.radius <= WIDEST_RING then gizmos.ring(heard.position, heard.radius, color, 1) end
    if newest then gizmos.tag(heard.position, heard.kind or "noise", theme.paper) end
  end
end

return noise
