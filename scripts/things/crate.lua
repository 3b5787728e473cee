aggro.actor("crate", {
  model = "models/crate.glb",
  movement = "body",
  box = vec3(0.8, 0.8, 0.8),
  mass = 8,
})
