-- The parts that measure levels: rays, baking, and a very large one.
local bench = require "runner.bench"
local report = require "runner.report"

local parts = {}

local SETS = { { "far", "any distance" }, { "near", "within 25 m" }, { "siege", "all to one" } }

---@param name string
---@param level string
local function rays_on(name, level)
  local got = bench.in_turn({ rays = { bench.build .. "/bench-rays", level } }).rays
  ---@param what string
  ---@param ours string
  ---@param theirs? string
  ---@param within? number
  local function row(what, ours, theirs, within)
    theirs = theirs and got[theirs .. "_ns"]
    local label = name .. ", " .. what
    report.row({
      label,
      got[ours .. "_ns"],
      unit = "ns",
      peer = "Embree",
      theirs = theirs,
      within = within,
    })
  end
  local apart = 0
  for _, set in ipairs(SETS) do
    local embree, share = set[1] .. "_embree_sight", got[set[1] .. "_sight_share"]
    row("sight, " .. set[2], set[1] .. "_sight", embree, 1.5)
    row("the same, a tick later", set[1] .. "_hinted", embree, 1.5)
    apart = math.max(apart, math.abs(share - (got[embree .. "_share"] or share)))
  end
  row("sight without AVX2", "far_portable")
  row("first hit", "far_first")
  row("swept sphere", "far_sphere")
  if not got.far_embree_sight_ns then return report.note("no Embree: install libembree-dev") end
  report.check(name .. ", share blocked less Embree's", apart, "under 0.001", apart < 0.001)
end

function parts.rays()
  report.heading("A ray, in processor time")
  rays_on("arena", bench.arena())
  local dungeon = bench.outside("data/levels/dungeon.obj")
  if dungeon then return rays_on("dungeon", dungeon) end
  report.note("no dungeon.obj")
end

---@param level string
---@param threads integer
local function baking(level, threads)
  return bench.uncached({ bench.build .. "/bench-bake", level, threads })
end

function parts.bake()
  report.heading("Baking the arena's navmesh")
  local arena = bench.arena()
  local got = bench.in_turn(
    { one = baking(arena, 1), two = baking(arena, 2), recast = bench.peer("bake", arena) },
    2 * bench.runs + 1
  )
  local one, two, recast = got.one.bake_ms, got.two.bake_ms, got.recast and got.recast.bake_ms
  report.row({ "one thread", one, unit = "ms", peer = "Recast", theirs = recast, faster = 1 })
  report.row({ "two threads", two, unit = "ms", peer = "one", theirs = one, faster = 1.6 })
  report.row({ "from the cache", got.one.cached_ms, unit = "ms", under = 20 })
  report.row({
    "finding jumps, as a share of a bake",
    got.one.jumps_cpu_ms / got.one.bake_cpu_ms,
    under = 0.5,
  })
  report.row({ "a path across it", got.one.path_us, unit = "us" })
  report.row({ "its length, over a straight line's", got.one.detour })
end

function parts.vast()
  local metres = bench.quick and 300 or 1000
  local level =
    bench.generate("vast.obj", { "lua5.4", "tests/bench/vast_obj.lua", metres, metres ^ 2 })
  local play = bench.sim(2, "vast.lua", level, metres)
  local got = bench.in_turn({ stages = baking(level, 2), play = play }, 1)
  report.heading(
    ("A level of %d triangles, %d m across, on two threads"):format(got.stages.triangles, metres)
  )
  report.row({ "reading the OBJ", got.stages.read_ms, unit = "ms" })
  report.row({ "the tree for rays", got.stages.bvh_ms, unit = "ms" })
  report.row({ "the navmesh", got.stages.bake_ms, unit = "ms" })
  report.row({ "finding jumps", got.stages.jumps_ms, unit = "ms", under = got.stages.bake_ms / 2 })
  report.row({ "peak memory for those", got.stages.peak_mb, unit = "MB" })
  report.row({ "from load to first tick", got.play.load_ms, unit = "ms" })
  report.row({ "the same, with the navmesh cached", bench.lines(play)[1].load_ms, unit = "ms" })
  report.row({ "a tick, with 200 enemies and 40 crates", got.play.mean_ms, unit = "ms" })
  report.row({ "the worst tick", got.play.worst_ms, unit = "ms" })
end

return parts
