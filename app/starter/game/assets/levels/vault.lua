-- The last level: its exit leads to the ending.
return {
  boxes = {
    { min = vec3(-6, -1, -15), max = vec3(6, 0, 25), color = "#8c8a98" },
    { min = vec3(-7, -1, -16), max = vec3(7, 3, -15) },
    { min = vec3(-7, -1, 25), max = vec3(7, 3, 26) },
    { min = vec3(-7, -1, -15), max = vec3(-6, 3, 25) },
    { min = vec3(6, -1, -15), max = vec3(7, 3, 25) },
  },
  spawns = {
    { type = "base:player", position = vec3(0, 0, -12) },
    { type = "base:checkpoint", position = vec3(0, 0, -4) },
    { type = "guard", position = vec3(-3, 0, 14), props = { yaw = 180 } },
    { type = "guard", position = vec3(3, 0, 16), props = { yaw = 180 } },
    { type = "base:exit", position = vec3(0, 0, 22) },
  },
}
