-- Prints whether the wall in wall.map stops sight, a shot, and a walk.
local sim, world = aggro.sim, aggro.world
world.load("wall.map")
aggro.actor("post", { health = 10 })
local from, to =
  world.spawn("post", vec3(-5, 0, 0), { yaw = 90 }), world.spawn("post", vec3(5, 0, 0))
aggro.physics.fire({ from = vec3(-4, 1, 0), direction = vec3(1, 0, 0), speed = 60, damage = 1 })
sim.step(30)
print(not from:can_see(to), to:health() == 10, not aggro.nav.path(from:position(), to:position()))
