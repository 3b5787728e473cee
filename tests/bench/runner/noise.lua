-- What a noise costs when it goes round corners.
local bench = require "runner.bench"
local report = require "runner.report"

return function()
  report.heading("A noise among 200 hearers")
  local got = bench.in_turn({ noise = bench.sim(1, "noise.lua") }).noise
  report.row({ "round corners", got.round_us, unit = "us", under = 200 })
  report.row({ "  the first in that part of the level", got.first_us, unit = "us" })
  report.row({ "through walls", got.plain_us, unit = "us" })
end
