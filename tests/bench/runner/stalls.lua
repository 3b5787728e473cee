-- The parts that measure what could stop the picture: saves, seeks and bakes.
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

function parts.sizes()
  report.heading("The tick that spawns the first walker of a size, in the arena, with a cold cache")
  local words = bench.uncached(bench.sim(2, "new_sizes.lua", bench.arena()))
  local got = bench.in_turn({ sizes = words }).sizes
  report.row({ "of a base type", got.base_ms, unit = "ms", under = 17 })
  report.row({ "of a script's type", got.own_ms, unit = "ms", under = 17 })
  report.row({ "of one that jumps", got.jumper_ms, unit = "ms", under = 17 })
  report.row({ "of no type, with no window", got.unforeseen_ms, unit = "ms" })
end

return parts
