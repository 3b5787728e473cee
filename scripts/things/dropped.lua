-- A weapon on the ground. Whoever spawns it gives it its model.
aggro.actor("dropped", {
  movement = "body",
  box = vec3(0.2, 0.06, 0.9),
  mass = 2,
  blocks_sight = false,
})
