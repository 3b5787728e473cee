-- The parts that measure a tick of many enemies.
local bench = require "runner.bench"
local report = require "runner.report"

local parts = {}

local SCENES = { "siege", "wander" }
-- How many times faster than a peer each must be.
local TARGETS = {
  [100] = { stock = { siege = 1, wander = 1 } },
  [1000] = { stock = {}, godot = { siege = 15, wander = 15 } },
  [10000] = { stock = { siege = 8.5, wander = 5.5 } },
}
-- What the stock peer's 10,000 do, for when it is not run.
local STOCK_WORK = {
  siege = { walked_m = 20.7, start_dist_m = 74.9, end_dist_m = 58.3 },
  wander = { walked_m = 8.7 },
}

---@param threads integer
---@param scene string
---@param count integer
local function ours(threads, scene, count)
  local words = bench.sim(threads, "scene.lua", scene, count)
  words[#words + 1] = bench.outside("bench/arena.obj")
  return words
end

---@param scene string
---@param got bench.Figures
---@param stock bench.Figures
local function check_work(scene, got, stock)
  local function as_far(what, metres, theirs)
    report.check(what, metres, ("at least 90%% of %.1f"):format(theirs), metres >= 0.9 * theirs)
  end
  as_far("  metres walked", got.walked_m, stock.walked_m)
  if scene == "siege" then
    local closed = got.start_dist_m - got.end_dist_m
    as_far("  metres closed", closed, stock.start_dist_m - stock.end_dist_m)
  end
  report.check("  share overlapping", got.overlap_share, "under 0.01", got.overlap_share < 0.01)
  report.check("  inside a wall", got.in_walls, "none", got.in_walls == 0)
end

---@param what string
---@param mean number
---@param p99 number
---@param on_two number
local function report_evenness(what, mean, p99, on_two)
  report.row({ "  " .. what, mean, unit = "ms" })
  report.row({ "    99th percentile", p99, unit = "ms", peer = "mean", theirs = mean, within = 1.5 })
  report.row({ "    two threads", on_two, unit = "ms", peer = "one", theirs = mean, faster = 1.3 })
end

---@param scene string
---@param stock? bench.Figures
local function report_largest(scene, stock)
  local runs = bench.quick and 1 or 7
  local got, all = bench.in_turn({ one = ours(1, scene, 10000), two = ours(2, scene, 10000) }, runs)
  local one, two = got.one, got.two
  report_evenness(("the median of %d runs"):format(runs), one.mean_ms, one.p99_ms, two.mean_ms)
  if runs > 1 then
    local mean, p99 = bench.least_by_tick(all.one)
    report_evenness("each tick's least in them", mean, p99, (bench.least_by_tick(all.two)))
  end
  report.row({ "  memory for each", one.kb_each or math.huge, unit = "KB", under = 4 })
  local same = one.hash ~= nil and one.hash == two.hash
  report.check("  hash on two threads", same and "the same" or "differs", "the same", same)
  check_work(scene, one, stock or STOCK_WORK[scene])
end

---@param scene string
---@param count integer
local function against_peers(scene, count)
  local targets, largest = TARGETS[count], count == 10000
  local got = bench.in_turn({
    one = ours(1, scene, count),
    stock = not (largest and bench.quick) and bench.peer("stock", scene, count),
    godot = not bench.quick
      and targets.godot
      and bench.installed("godot3-server")
      and bench.peer("godot", scene, count),
  })
  local label = ("%s, %d"):format(scene, count)
  if not got.stock then report.row({ label, got.one.mean_ms, unit = "ms" }) end
  for _, peer in ipairs({ "stock", "godot" }) do
    if got[peer] then
      local theirs, faster = got[peer].mean_ms, targets[peer][scene]
      report.row({
        label,
        got.one.mean_ms,
        unit = "ms",
        peer = peer,
        theirs = theirs,
        faster = faster,
      })
    end
  end
  if largest then report_largest(scene, got.stock) end
end

function parts.hordes()
  report.heading("A tick, on one thread")
  if bench.quick then report.note("a quick run leaves out Godot, and stock's 10000") end
  if not bench.peer() then report.note("no peers: set AGGRO_BENCH_DATA") end
  if not bench.installed("godot3-server") then report.note("no Godot: install godot3-server") end
  for _, count in ipairs({ 100, 1000, 10000 }) do
    for _, scene in ipairs(SCENES) do
      against_peers(scene, count)
    end
  end
end

function parts.scale()
  report.heading("Ten times the enemies, at the same density")
  for _, scene in ipairs(SCENES) do
    local few, many =
      bench.sim(1, "scene.lua", scene, 10000), bench.sim(1, "scene.lua", scene, 100000)
    local got, all = bench.in_turn({ few = few, many = many })
    local function row(label, ms, theirs)
      report.row({ label, ms, unit = "ms", peer = "10000", theirs = theirs, within = 13 })
    end
    row(scene .. ", 100000", got.many.mean_ms, got.few.mean_ms)
    row("  by each tick's least", bench.least_by_tick(all.many), (bench.least_by_tick(all.few)))
  end
end

function parts.melee()
  report.heading("Other fights, on one thread, in ms by pass")
  local dungeon = bench.outside("data/levels/dungeon.obj")
  local got = bench.in_turn({
    mixed = bench.sim(1, "melee.lua", "mixed", dungeon or bench.arena()),
    armies = bench.sim(1, "melee.lua", "armies"),
  })
  if not dungeon then report.note("no dungeon.obj, so the mixed enemies are in the arena") end
  report.all(got.mixed)
  report.all(got.armies)
end

return parts
