-- The top of the tower: four lamps, four chimneys to hide behind, and the star in its cage.
local plan = require "base:parts.plan"

local STONE, DARK_STONE = "#c4c0c8", "#8a8494"

local roof = plan.new({
  sun = vec3(-0.4, 0.8, -0.5),
  sunlight = "#303c60",
  ambient = "#384264",
  sky = "#060a1c",
  horizon = "#34305a",
  points = {
    info_player_start = vec3(0, 0, -17),
    round_1 = vec3(4.5, 0, 4.5),
    round_2 = vec3(4.5, 0, -4.5),
    round_3 = vec3(-4.5, 0, -4.5),
    round_4 = vec3(-4.5, 0, 4.5),
    ledge_1 = vec3(-11, 2.4, 13),
    ledge_2 = vec3(11, 2.4, 13),
  },
})

-- Only shots break these, and it takes two.
local lamp = {
  name = "lamp",
  range = 9,
  notice_range = 40,
  health = 40,
  resistances = { melee = 0, blast = 0 },
}

local min, max = vec3(-14, 0, -19), vec3(14, 2, 16)
roof:ramparts(min, max, STONE, DARK_STONE)
roof:paving(min, max, STONE, 3.5)
for _, side in ipairs({ -1, 1 }) do
  roof:tower(vec3(17 * side, -6, 18), 5, 16, STONE)
  roof:tower(vec3(17 * side, -6, -20), 5, 16, STONE)
  roof:masonry(vec3(11 * side - 3, 0, 10), vec3(11 * side + 3, 2.4, 16), DARK_STONE)
  roof:masonry(vec3(10 * side - 1, 0, -1), vec3(10 * side + 1, 4, 1), DARK_STONE)
  roof:masonry(vec3(3.5 * side - 1.5, 0, -13), vec3(3.5 * side + 1.5, 4, -12), DARK_STONE)
  roof:masonry(vec3(2 * side - 0.5, 0, 12), vec3(2 * side + 0.5, 3.5, 16), STONE)
  roof:spawn("base:medkit", vec3(12.5 * side, 0, 0), { heal = 40 })
  for _, z in ipairs({ -6, 6 }) do
    roof:spawn("base:lamp", vec3(6 * side, 0, z), lamp)
  end
end

roof:spawn("base:medkit", vec3(0, 0, -15), { heal = 100 })
roof:spawn("base:trigger", vec3(0, 0, -13.5), {
  box = vec3(28, 2, 1),
  once = true,
  message = "Lamplight shields him. Put a lamp out, and wait in the dark.",
})
roof:spawn("lamplighter", vec3(-4.5, 0, 4.5), {
  name = "lamplighter",
  waypoints = "round",
  tags = { "goal" },
  goal = "Strike the Lamplighter in the dark",
})
roof:spawn("base:spawner", vec3(11, 2.4, 15), {
  name = "kennel",
  kind = "hound",
  count = 2,
  at = "ledge",
  once = false,
  touch = false,
})

local gem = { item = "gem", model = "base:models/relic.glb", scale = 0.6, tint = "#60e0ff" }
roof:spawn("base:pickup", vec3(-5, 0, 14.5), gem)
roof:spawn("base:pickup", vec3(5, 0, 14.5), gem)

-- The cage opens when he falls, and taking the star works the exit.
roof:box(vec3(-2.8, 3.5, 11.7), vec3(2.8, 3.9, 16), DARK_STONE)
roof:box(vec3(-1.5, 0, 15.5), vec3(1.5, 3.5, 16), STONE)
roof:spawn("base:door", vec3(0, 0, 12.3), {
  name = "cage",
  box = vec3(3, 3.5, 0.2),
  usable = false,
  open_time = 2.5,
  slide = vec3(0, -3.45, 0),
})
roof:spawn("base:pickup", vec3(0, 0, 14.2), {
  name = "star",
  item = "morning_star",
  model = "base:models/relic.glb",
  scale = 1.5,
  light = { range = 24, strength = 2.5, color = "#ffd8c0" },
  sound = "base:sounds/victory.wav",
  target = "end",
  delay = 1,
  tags = { "goal" },
  goal = "Take the Morning Star",
})
roof:spawn("base:exit", vec3(0, -3, 14.2), { name = "end", touch = false })

return roof.level
