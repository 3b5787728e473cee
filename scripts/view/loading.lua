-- The progress bar. It is drawn in the middle of a tick, so it cannot look at the world.
local canvas = require "view.canvas"
local theme = require "view.theme"

local TASKS = {
  level = "Building the level",
  light = "Lighting the level",
  navmesh = "Finding where enemies can walk",
}
local WIDTH, SWEEP = 520, 120

local frames = 0

local loading = {}

---A mod may replace this, or set it to nil.
---@param event { task: string, progress?: number }
function loading.draw(event)
  local width, height = canvas.size()
  local x, y = (width - WIDTH) / 2, height / 2 + 10
  frames = frames + 1
  canvas.fill(theme.ink)
  canvas.text("Loading", x, y - 66, { size = 48, font = "bold" })
  canvas.slab(x, y, WIDTH, 16, canvas.fade(theme.paper, 0.15))
  canvas.text(TASKS[event.task] or "", x, y + 28, { size = 18, color = theme.dim })
  if event.progress then
    local percent = ("%.0f%%"):format(event.progress * 100)
    canvas.slab(x, y, WIDTH * event.progress, 16, theme.accent)
    canvas.text(percent, x + WIDTH, y + 28, { size = 18, color = theme.dim, align = "right" })
  else
    canvas.slab(x + (WIDTH - SWEEP) * (1 - math.cos(frames / 5)) / 2, y, SWEEP, 16, theme.accent)
  end
end

aggro.on("loading", function(event)
  if loading.draw then loading.draw(event) end
end)

return loading
