-- Three chests. One has teeth.
return {
  boxes = {
    { min = vec3(-20, -1, -20), max = vec3(20, 0, 20), color = "#7a6f60" },
  },
  spawns = {
    { type = "base:player", position = vec3(0, 0, -8) },
    { type = "chest", position = vec3(-4, 0, 2) },
    { type = "mimic", position = vec3(0, 0, 2) },
    { type = "chest", position = vec3(4, 0, 2) },
  },
}
