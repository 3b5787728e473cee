-- What ragdolls cost: falling, at rest, and far past their budget.
local bench = require "runner.bench"
local report = require "runner.report"

local SCENES = {
  { "live", "20 falling, a tick", under = 2.5, worst = 5 },
  { "settled", "500 settled, a tick", under = 0.1 },
  { "massacre", "300 fall each second, a tick", worst = 1000 / 60 },
}

return function()
  report.heading("Ragdolls, by each tick's least time")
  for _, scene in ipairs(SCENES) do
    local got, all = bench.in_turn({ scene = bench.sim(1, "ragdolls.lua", scene[1]) })
    report.row({ scene[2], (bench.least_by_tick(all.scene)), unit = "ms", under = scene.under })
    if scene.worst then
      local worst = math.max(table.unpack(bench.least_times(all.scene)))
      local first, last = got.scene.first_mb, got.scene.last_mb
      report.row({ "  the worst tick", worst, unit = "ms", under = scene.worst })
      report.row({ "  memory", last, unit = "MB", peer = "start", theirs = first, within = 1.1 })
    end
  end
end
