-- With F8, where each tick's time goes: by pass, by mod and by state.
local canvas = require "view.canvas"
local menu = require "view.menu"
local theme = require "view.theme"

if not aggro.debug.enabled then return end

aggro.input.action("profiler", { "f8" })

local REFRESH_TICKS, MOST_MODS, MOST_STATES = 30, 4, 8
local BUDGET_MS = 1000 / aggro.tick_rate
local LEFT, TOP, WIDTH, ROW, MARGIN = 16, 64, 340, 19, 10
local NAME = { size = 14, font = "mono" }
local FIGURE = { size = 14, font = "mono", align = "right" }
local HEADING = { size = 14, font = "bold", color = theme.accent }

---@class view.ProfileRow
---@field name string
---@field ms? number A heading has none.

local rows = {} ---@type view.ProfileRow[]
local whole, read_at = 0, 0

---@param title string
---@param costs view.ProfileRow[]
---@param most integer
local function add_slowest(title, costs, most)
  table.sort(costs, function(a, b)
    return a.ms > b.ms
  end)
  if costs[1] then table.insert(rows, { name = title }) end
  table.move(costs, 1, math.min(#costs, most), #rows + 1, rows)
end

---@param profile aggro.Profile
local function lay_out(profile)
  local mods, by_name, states = {}, {}, {}
  for i, cost in ipairs(profile.states) do
    local name = cost.type:match("[^:]*$") .. (cost.state and "." .. cost.state or "")
    states[i] = { name = ("%s x%.0f"):format(name, cost.calls), ms = cost.ms }
    if not by_name[cost.mod] then
      by_name[cost.mod] = { name = cost.mod, ms = 0 }
      table.insert(mods, by_name[cost.mod])
    end
    by_name[cost.mod].ms = by_name[cost.mod].ms + cost.ms
  end
  local title = "%.2f ms a tick (worst %.2f), %.0f MB"
  title = title:format(profile.ms, profile.longest_ms, profile.world_kb / 1024)
  rows, whole = { { name = title } }, profile.ms
  table.move(profile.passes, 1, #profile.passes, 2, rows)
  add_slowest("Scripts, by mod", mods, MOST_MODS)
  add_slowest("By state", states, MOST_STATES)
end

local function draw()
  local inner, shown = WIDTH - 2 * MARGIN, rows[1] and rows or { { name = "Waiting for a tick" } }
  local bar = canvas.fade(whole > BUDGET_MS and theme.danger or theme.health, 0.45)
  canvas.rect(LEFT, TOP, WIDTH, #shown * ROW + 2 * MARGIN, canvas.fade(theme.ink, 0.88))
  for i, row in ipairs(shown) do
    local x, y = LEFT + MARGIN, TOP + MARGIN + (i - 1) * ROW
    if row.ms then
      canvas.rect(x, y, inner * row.ms / math.max(whole, 1e-9), ROW - 2, bar)
      canvas.text(canvas.fit(row.name, inner - 70, NAME), x + 4, y, NAME)
      canvas.text(("%.3f"):format(row.ms), x + inner - 4, y, FIGURE)
    else
      canvas.text(row.name, x, y, HEADING)
    end
  end
end

aggro.on("frame", function()
  local view = aggro.storage
  if aggro.input.pressed("profiler") and menu.current() ~= "binding" then
    view.profiling, rows, read_at = not view.profiling, {}, aggro.world.tick()
    aggro.debug.profile(view.profiling)
  end
  if not view.profiling then return end
  if math.abs(aggro.world.tick() - read_at) >= REFRESH_TICKS or not rows[1] then
    local profile = aggro.debug.profile()
    if profile then lay_out(profile) end
    read_at = aggro.world.tick()
  end
  draw()
end)
