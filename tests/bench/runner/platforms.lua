-- What platforms and their riders cost.
local bench = require "runner.bench"
local report = require "runner.report"

return function()
  report.heading("50 platforms with 250 riders, by each tick's least time")
  for _, scene in ipairs({ "still", "moving" }) do
    local _, all = bench.in_turn({ scene = bench.sim(1, "platforms.lua", scene) })
    report.row({ scene .. ", a tick", (bench.least_by_tick(all.scene)), unit = "ms", under = 2 })
  end
end
