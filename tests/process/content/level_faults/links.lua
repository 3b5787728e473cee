-- Two islands. The first link between them is clear, and the second goes through a high wall.
aggro.world.load({
  boxes = {
    { min = vec3(-9, -1, -9), max = vec3(-1, 0, 9) },
    { min = vec3(1, -1, -9), max = vec3(9, 0, 9) },
    { min = vec3(-0.2, -1, 0), max = vec3(0.2, 30, 9) },
  },
  links = {
    { from = vec3(-2, 0, -5), to = vec3(2, 0, -5) },
    { from = vec3(-2, 0, 5), to = vec3(2, 0, 5) },
  },
})
