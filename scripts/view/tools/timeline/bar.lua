-- The timeline's panel: a lane for each kind of mark, and a head to drag.
local canvas = require "view.canvas"
local keys = require "view.keys"
local marks = require "view.tools.timeline.marks"
local theme = require "view.theme"

local input, timeline = aggro.input, aggro.timeline

local bar = {}

local HEIGHT, LEFT, RIGHT, TOP, LANE = 150, 96, 24, 38, 16
local SECOND = aggro.tick_rate
local MINUTE = 60 * SECOND
local SHORTEST, USUAL = SECOND, MINUTE
local MOST_SCANNED, MOST_TOLD = 4000, 4
local LANES = { state = 0, event = 1, damage = 2, error = 3 }
local NAMES = { "States", "Events", "Damage", "Errors" }
local COLORS = { state = theme.accent, event = "#7db7ff", damage = "#ff9350", error = theme.danger }
local HINTS = {
  keyboard = {
    "Space",
    "Play",
    "← →",
    "Step",
    "↑ ↓",
    "Speed",
    { ",", ".", separator = " " },
    "Marks",
    { "w", "a", "s", "d", separator = "" },
    "Fly",
    "Enter",
    "Take over",
    "Esc",
    "Back",
  },
  gamepad = {
    "A",
    "Play",
    "← →",
    "Step",
    "↑ ↓",
    "Speed",
    "LB RB",
    "Marks",
    "X",
    "Take over",
    "B",
    "Back",
  },
}

local span, start, shown, dragging = USUAL, 0.0, 1.0, false

---@return number x
---@return number y
---@return number width
local function track()
  local width, height = canvas.size()
  return LEFT, height - HEIGHT + TOP, width - LEFT - RIGHT
end

---@param tick number
---@return number
local function x_of(tick)
  local x, _, width = track()
  return x + width * (tick - start) / shown
end

---@return number tick under the pointer
---@return boolean over whether that is on the track
local function pointed()
  local x, y = input.pointer()
  local left, top, width = track()
  x, y = x / canvas.scale(), y / canvas.scale()
  return start + shown * math.max(0, math.min((x - left) / width, 1)),
    y >= top - 8 and y <= top + 4 * LANE + 8
end

function bar.grab()
  dragging = select(2, pointed())
end

---@param step integer
---@return integer # the tick of the nearest mark before or after the present
function bar.next_mark(step)
  local now, list = aggro.world.tick(), marks.all()
  local mark = list[step > 0 and marks.search(now + 1) or marks.search(now) - 1]
  return mark and mark.tick or now
end

---@return integer? # the tick that the head has been dragged to
function bar.update()
  local first, last = timeline.range()
  local tick, over = pointed()
  local now, whole = aggro.world.tick(), math.max(last - first, SHORTEST)
  if over and input.wheel() ~= 0 then span = math.max(shown * 0.7 ^ input.wheel(), SHORTEST) end
  shown = math.min(span, whole)
  if not dragging and (now < start or now > start + shown) then start = now - shown / 2 end
  start = math.max(first or 0, math.min(start, first + whole - shown))
  local wanted = dragging and math.floor(tick + 0.5)
  dragging = dragging and input.control("mouse left") > 0
  return wanted and wanted ~= now and wanted or nil
end

---@param tick number
---@return string
local function clock(tick)
  return ("%d:%05.2f"):format(math.floor(tick / MINUTE), tick % MINUTE / SECOND)
end

local function draw_lanes()
  local left, top, width = track()
  for i, name in ipairs(NAMES) do
    canvas.text(
      name,
      left - 12,
      top + (i - 1) * LANE,
      { size = 13, color = theme.dim, align = "right" }
    )
    canvas.rect(left, top + (i - 1) * LANE + 1, width, LANE - 2, "#ffffff12")
  end
  local list, drawn = marks.all(), {}
  local from, to = marks.search(start), marks.search(start + shown + 1) - 1
  for i = from, to, math.ceil((to - from + 2) / MOST_SCANNED) do
    local kind, x = list[i].kind, math.floor(x_of(list[i].tick))
    if drawn[kind] ~= x then
      canvas.rect(x - 1, top + LANES[kind] * LANE + 2, 2, LANE - 4, COLORS[kind])
    end
    drawn[kind] = x
  end
end

---Says what happened at the pointer, or else at the head.
local function draw_marks_near()
  local tick, over = pointed()
  local _, top, width = track()
  local reach, list = over and 4 * shown / width or 0, marks.all()
  tick = over and tick or aggro.world.tick()
  local from = marks.search(tick - reach)
  for i = from, math.min(marks.search(tick + reach + 0.5) - 1, from + MOST_TOLD - 1) do
    local style = { size = 15, color = COLORS[list[i].kind] }
    local text = canvas.fit(marks.describe(list[i]), width / 2, style)
    local wide = canvas.measure(text, style) + 16
    local x, y =
      math.max(8, math.min(x_of(tick) - wide / 2, width + LEFT - wide)),
      top - TOP - 28 * (i - from + 1)
    canvas.rect(x, y, wide, 24, canvas.fade(theme.ink, 0.9), { radius = 5 })
    canvas.text(text, x + 8, y + 3, style)
  end
end

---@param tick number
---@param color string
local function draw_head(tick, color)
  local _, top = track()
  if tick < start or tick > start + shown then return end
  canvas.rect(x_of(tick) - 1, top - 2, 2, 4 * LANE + 4, color)
  canvas.shape({ -7, -9, 7, -9, 0, 0 }, x_of(tick), top, color)
end

---@param anchor? integer
function bar.draw(anchor)
  local width, height = canvas.size()
  local now, top, _, last = aggro.world.tick(), height - HEIGHT, timeline.range()
  canvas.rect(0, top, width, HEIGHT, canvas.fade(theme.ink, 0.92))
  local x = 24 + canvas.text(clock(now), 24, top + 7, { size = 20, font = "bold" })
  local motion = aggro.game.pause() and "paused" or ("× %g"):format(timeline.speed())
  local facts = ("of %s    tick %d    %s"):format(clock(last), now, motion)
  canvas.text(facts, x + 10, top + 11, { size = 15, color = theme.dim })
  if anchor then
    local advice = "Save a script to run it again from " .. clock(anchor)
    canvas.text(advice, width - RIGHT, top + 11, { size = 15, color = "#3fd8ff", align = "right" })
  end
  draw_lanes()
  if anchor then draw_head(anchor, "#3fd8ff") end
  draw_head(now, theme.paper)
  draw_marks_near()
  local hints, at = HINTS[input.device()], 24.0
  for i = 1, #hints, 2 do
    local key, meaning = hints[i], hints[i + 1] --[[@as string]]
    if type(key) == "table" then key = keys.labels(key, key.separator) end
    at = at + canvas.prompt(key, meaning, at, height - 36) + 20
  end
end

return bar
