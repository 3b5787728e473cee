-- What light costs the simulation.
local bench = require "runner.bench"
local report = require "runner.report"

return function()
  report.heading("light_at among 50 lights")
  local got = bench.in_turn({ light = bench.sim(1, "light.lua") }).light
  report.row({ "the level's, in 25 rooms with doors", got.level_us, unit = "us", under = 2 })
  report.row({ "  lamps", got.lamps_us, unit = "us", under = 2 })
  report.row({ "  carried by walkers", got.torches_us, unit = "us", under = 2 })
  report.row({ "the level's, all in range behind walls", got.level_dense_us, unit = "us" })
  report.row({ "  lamps", got.lamps_dense_us, unit = "us" })
end
