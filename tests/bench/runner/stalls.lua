-- The parts that measure what could stop the picture: saves and seeks.
local bench = require "runner.bench"
local report = require "runner.report"

local parts = {}

function parts.saves()
  report.heading("Saved games, in processor time")
  io.write("  ", bench.output(bench.sim(1, "saves.lua")))
  local got = bench.in_turn({ saving = { bench.build .. "/bench-saving" } }).saving
  report.row({ "a frame of 10,000 knights, less rendering", got.frame_ms, unit = "ms" })
  report.row({ "  the worst while they are saved", got.worst_frame_ms, unit = "ms", under = 50 })
  report.row({ "  until the file is written", got.written_ms, unit = "ms" })
end

---@param level string
---@param minutes integer
---@param runs integer
---@param overhead? number the most that recording should add, in percent
local function rewind_in(level, minutes, runs, overhead)
  local words = { bench.build .. "/bench-rewind", level, minutes }
  local got = bench.in_turn({ rewind = words }, runs).rewind
  report.row({
    level .. ", the furthest seek",
    got.furthest_seek_worst_ms,
    unit = "ms",
    under = 100,
  })
  report.row({ "  its history", got.history_mb, unit = "MB", under = 256 })
  report.row({ "  which goes back", got.history_s, unit = "s" })
  report.row({ "  added to a tick", got.recording_percent, unit = "%", under = overhead })
  report.row({ "  and on another thread", got.on_another_thread_percent, unit = "%" })
end

function parts.rewind()
  report.heading("Rewinding")
  for _, level in ipairs({ "hub", "yard", "maze", "courtyard", "hall", "wilds" }) do
    rewind_in(level, 12, 2 * bench.runs - 1, 5)
  end
  rewind_in("horde", 3, bench.runs)
end

return parts
