-- A level that is only a floor, 200 m across.
return {
  boxes = { { min = vec3(-100, -1, -100), max = vec3(100, 0, 100) } },
  spawns = { { type = "base:player", position = vec3() } },
}
