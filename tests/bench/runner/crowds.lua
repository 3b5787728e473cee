-- The part that measures crowds of the AI library's enemies, beside stock's siege of 10,000.
local bench = require "runner.bench"
local report = require "runner.report"

-- `fighting` is how many have a target at the end when every update is called on every tick.
local SCENES = {
  { name = "knights", count = 10000, faster = 4.5, fighting = 2264 },
  { name = "armies", count = 5000, faster = 5, fighting = 3945 },
  { name = "armies", count = 500, fighting = 414 },
}

---@param scene table one of those
---@param got bench.Figures
---@param runs bench.Figures[]
---@param stock? bench.Figures
local function report_scene(scene, got, runs, stock)
  local row = { ("%s, %d"):format(scene.name, scene.count), got.mean_ms, unit = "ms" }
  if stock and scene.faster then
    row.peer, row.theirs, row.faster = "stock", stock.mean_ms, scene.faster
  end
  report.row(row)
  local mean, p99 = bench.least_by_tick(runs)
  report.row({
    "  99th percentile",
    got.p99_ms,
    unit = "ms",
    peer = "mean",
    theirs = got.mean_ms,
    within = 1.6,
  })
  report.row({
    "  by each tick's least",
    p99,
    unit = "ms",
    peer = "mean",
    theirs = mean,
    within = 1.6,
  })
  if not bench.outside("bench/arena.obj") then return end
  local as_many = math.abs(got.fighting / scene.fighting - 1) <= 0.1
  report.check("  fighting", got.fighting, ("within 10%% of %d"):format(scene.fighting), as_many)
end

return function()
  report.heading("Enemies made of the AI library, on one thread")
  if not bench.peer() then report.note("no peers: set AGGRO_BENCH_DATA") end
  local commands = { stock = not bench.quick and bench.peer("stock", "siege", 10000) }
  for _, scene in ipairs(SCENES) do
    commands[scene.name .. scene.count] =
      bench.sim(1, "crowds.lua", scene.name, scene.count, bench.arena())
  end
  local got, all = bench.in_turn(commands)
  for _, scene in ipairs(SCENES) do
    local key = scene.name .. scene.count
    report_scene(scene, got[key], all[key], got.stock)
  end
  local many, few = got.armies5000.mean_ms, got.armies500.mean_ms
  report.row({ "armies, 5000", many, unit = "ms", peer = "500", theirs = few, within = 15 })
end
