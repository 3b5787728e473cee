-- Times a reload of the base game in its first level, and prints a line of JSON.
local ROUNDS = 100
local sim = aggro.sim

aggro.world.load("base:yard")
local total, worst = 0, 0
for _ = 1, ROUNDS do
  sim.step(10)
  local before = sim.clock()
  assert(sim.reload())
  local took = (sim.clock() - before) * 1000
  total, worst = total + took, math.max(worst, took)
end
print(('{"scene":"reload","mean_ms":%.3f,"worst_ms":%.3f}'):format(total / ROUNDS, worst))
