-- Metres, with Y up. The player starts facing +Z.
return {
  boxes = {
    { min = vec3(-15, -1, -15), max = vec3(15, 0, 15), color = "#76994f" },
    { min = vec3(-16, -1, -16), max = vec3(16, 2, -15) },
    { min = vec3(-16, -1, 15), max = vec3(16, 2, 16) },
    { min = vec3(-16, -1, -15), max = vec3(-15, 2, 15) },
    { min = vec3(15, -1, -15), max = vec3(16, 2, 15) },
    { min = vec3(4, 0, -2), max = vec3(7, 2.5, 1), color = "#b08d62" },
  },
  spawns = {
    { type = "base:player", position = vec3(0, 0, -10) },
    { type = "guard", position = vec3(0, 0, 6), props = { yaw = 180 } },
    { type = "base:exit", position = vec3(0, 0, 13) },
  },
}
