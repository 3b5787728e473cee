-- Whether ticks cost the same from one to the next, and from hour to hour.
local bench = require "runner.bench"
local report = require "runner.report"

local parts = {}

local QUARTER_FRAME_MS = 1000 / 60 / 4

---@param times number[]
---@return number # the most by which a tick took longer than the quicker of those beside it
local function worst_spike(times)
  local worst = 0
  for tick = 2, #times - 1 do
    worst = math.max(worst, times[tick] - math.min(times[tick - 1], times[tick + 1]))
  end
  return worst
end

function parts.props()
  report.heading("1000 fixed actors and 1000 crates at rest, by each tick's least time")
  for _, layout in ipairs({ "apart", "heap" }) do
    local _, all = bench.in_turn({ props = bench.sim(1, "props.lua", layout) })
    local spike = worst_spike(bench.least_times(all.props))
    report.row({ layout .. ", a tick", (bench.least_by_tick(all.props)), unit = "ms" })
    report.row({ "  the most over a neighbour", spike, unit = "ms", under = QUARTER_FRAME_MS })
  end
end

function parts.doors()
  report.heading("2000 walkers among 760 doors that open and shut, by each tick's least time")
  local _, all = bench.in_turn({ doors = bench.sim(1, "doors.lua") })
  local spike = worst_spike(bench.least_times(all.doors))
  report.row({ "a tick", (bench.least_by_tick(all.doors)), unit = "ms" })
  report.row({ "  the most over a neighbour", spike, unit = "ms", under = QUARTER_FRAME_MS })
end

function parts.endurance()
  report.heading("The end of a long game, against its start")
  for _, game in ipairs({ { "kills", 60 }, { "bodies", 600 } }) do
    local got = bench.lines(bench.sim(1, "endurance.lua", game[1], game[2]))[1]
    local function row(label, key, unit, within)
      local ours, theirs = got["last." .. key], got["first." .. key]
      report.row({ label, ours, unit = unit, peer = "start", theirs = theirs, within = within })
    end
    row(("%s for %d minutes, a tick"):format(game[1], game[2]), "tick_ms", "ms", 1.25)
    row("  the C heap", "memory_mb", "MB", 1.1)
    row("  actors", "actors", nil, 1.25)
  end
end

return parts
