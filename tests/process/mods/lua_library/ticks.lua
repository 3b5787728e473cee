aggro.sim.step(2)
print(aggro.world.tick())
