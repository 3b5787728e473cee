-- What a ray costs when it meets hit zones.
local bench = require "runner.bench"
local report = require "runner.report"

local MANNEQUIN = os.getenv("AGGRO_BENCH_DATA") .. "/data/models/human-addon-animations.glb"

---@param label string
---@param words (string|number)[]
local function rows(label, words)
  local got = bench.in_turn({ zones = words }).zones
  report.row({ label .. ", in a new pose", got.first_us, unit = "us", under = 10 })
  report.row({ "  100 rays a tick", got.later_us, unit = "us", under = 10 })
  report.row({ "  with 210 more behind it", got.crowd_us, unit = "us" })
end

return function()
  report.heading("A ray at an actor with hit zones")
  rows("the knight", bench.sim(1, "zones.lua", "base:models/knight.glb", "run"))
  local file = io.open(MANNEQUIN)
  if not file then return report.note("no " .. MANNEQUIN) end
  file:close()
  local mod = bench.scratch .. "/mannequin"
  bench.output({ "install", "-D", MANNEQUIN, mod .. "/assets/body.glb" })
  assert(io.open(mod .. "/mod.lua", "w"))
    :write('return { name = "mannequin", version = "1.0.0", api = 1 }')
    :close()
  rows("66 joints", {
    bench.aggro,
    "sim",
    "--mod",
    mod,
    "tests/bench/zones.lua",
    "mannequin:body.glb",
    "Fighting Idle",
  })
end
