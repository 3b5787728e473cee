local step, step_until = aggro.sim.step, aggro.sim.step_until

local player, turret
before_each(function()
  aggro.world.load("gate")
  player, turret = aggro.world.player(), aggro.world.actors({ type = "turret" })[1]
end)

it("sweeps to both sides", function()
  step(130)
  local first = turret:forward().x
  step(240)
  assert.is_true(first * turret:forward().x < -0.5)
end)

it("needs more than a glimpse", function()
  player:teleport(vec3(0, 0, -8))
  step(45)
  assert.equal("sweep", turret:state())
  assert(step_until(function()
    return player:health() < 100
  end, 150))
end)

it("comes round when it is hit from behind, and stops when its target hides", function()
  player:teleport(vec3(0, 0, 12))
  turret:hurt(5, player)
  assert(step_until(function()
    return player:health() < 100
  end, 150))
  player:teleport(vec3(6, 0, -7))
  step(130)
  assert.equal("sweep", turret:state())
end)
