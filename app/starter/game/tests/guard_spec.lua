-- `aggro test` runs this in the real simulation, with no window. A second is 60 ticks.
it("has a guard that runs down a player who comes near", function()
  aggro.world.start("arena", { difficulty = "hard" })
  local player = assert(aggro.world.player())
  local health = player:health()
  player:teleport(vec3(0, 0, 0))
  assert(aggro.sim.step_until(function()
    return player:health() < health
  end, 600))
end)
