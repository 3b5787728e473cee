-- A turret, and a wall that leads part of the way to it.
return {
  boxes = {
    { min = vec3(-20, -1, -20), max = vec3(20, 0, 20), color = "#84888c" },
    { min = vec3(3, 0, -6), max = vec3(9, 3, -5.5) },
  },
  spawns = {
    { type = "base:player", position = vec3(0, 0, -14) },
    { type = "turret", position = vec3(0, 0, 6), props = { yaw = 180 } },
  },
}
