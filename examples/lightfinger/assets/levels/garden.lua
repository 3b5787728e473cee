-- A walled garden. The key to the far gate is in the lodge. The middle is lit and watched, the walk
-- on the left is dark but has a guard, and the terrace on the right has a hound and a gem.
local game = require "base:game"
local plan = require "base:parts.plan"

local STONE, DARK_STONE, LEAVES = "#c4c0c8", "#8a8494", "#2f6a3c"

local garden = plan.new({
  sun = vec3(-0.4, 0.8, -0.5),
  sunlight = "#303c60",
  ambient = "#384264",
  sky = "#060a1c",
  horizon = "#1c2444",
  points = {
    info_player_start = vec3(0, 0, 2.5),
    round_1 = vec3(-5, 0, 19),
    round_2 = vec3(-5, 0, 29),
    round_3 = vec3(5, 0, 29),
    round_4 = vec3(5, 0, 22),
    round_5 = vec3(1.5, 0, 19),
    walk_1 = vec3(14, 0, 21),
    walk_2 = vec3(14, 0, 11),
    terrace_1 = vec3(-17, 2, 32),
    terrace_2 = vec3(-17, 2, 22),
  },
})

local function hedge(min, max)
  garden:box(min, max, LEAVES)
  garden:around(min, max, 3, function(position, yaw, width)
    garden:put("hedge", position, { yaw = yaw, scale = vec3(width / 3, max.y / 3, 1) })
  end)
end

-- The grounds, and the tower beyond them
local min, max = vec3(-20, 0, 0), vec3(20, 4.5, 46)
garden:ramparts(min, max, STONE, DARK_STONE)
garden:ground(min, max, "#5f9a58")
garden:scatter({ "grass", "grass", "flowers" }, 160, min, max)
garden:paving(vec3(-1.5, 0.02, 0), vec3(1.5, 0, 17), STONE, 3)
garden:paving(vec3(-7, 0.02, 17), vec3(7, 0, 31), STONE, 3.5)
garden:paving(vec3(-1.5, 0.02, 31), vec3(1.5, 0, 46), STONE, 3)
garden:put("fountain", vec3(0, 0, 24), { solid = true })
garden:tower(vec3(0, 0, 54), 12, 24, STONE)
garden:put("door", vec3(0, 0, 45.9), { yaw = 180 })
garden:country(min, max, { "oak", "../tree" }, 9)
hedge(vec3(2.5, 0, 7), vec3(15, 2.2, 8))
hedge(vec3(-14, 0, 7), vec3(-2.5, 2.2, 8))
hedge(vec3(1.8, 0, 15), vec3(9, 2.2, 16))
hedge(vec3(-9, 0, 15), vec3(-1.8, 2.2, 16))
hedge(vec3(9, 0, 12), vec3(10, 2.2, 21))
hedge(vec3(16, 0, 13), vec3(17, 2.2, 19))
hedge(vec3(-10, 0, 12), vec3(-9, 2.2, 21))
hedge(vec3(-10, 0, 26), vec3(-9, 2.2, 33))
hedge(vec3(3, 0, 33), vec3(8, 2.2, 34))

-- The terrace
garden:masonry(vec3(-20, 0, 18), vec3(-14, 2, 40), DARK_STONE)
garden.level.ramps =
  { { from = vec3(-18, 0, 12), to = vec3(-18, 2, 18), width = 4, color = DARK_STONE } }

-- The lodge, with a door at each end
garden:masonry(vec3(11, 0, 25), vec3(11.5, 3.2, 34), STONE)
for _, z in ipairs({ 25, 33.5 }) do
  garden:masonry(vec3(11.5, 0, z), vec3(17, 3.2, z + 0.5), STONE)
  garden:masonry(vec3(18.6, 0, z), vec3(20, 3.2, z + 0.5), STONE)
  garden:box(vec3(17, 2.5, z), vec3(18.6, 3.2, z + 0.5), DARK_STONE)
  local door = { box = vec3(1.6, 2.5, 0.15), hinge = "right", closes_after = 4 }
  garden:spawn("base:door", vec3(17.8, 0, z + 0.25), door)
end
garden:box(vec3(10.6, 3.2, 24.6), vec3(20, 3.5, 34.4), "#5a4048")
garden:paving(vec3(11.5, 0.02, 25.5), vec3(20, 0, 33.5), "#b09070", 2)
garden:box(vec3(11.5, 0, 28), vec3(12.5, 0.9, 31), "#7a5434")
garden:spawn("base:lantern", vec3(12, 0.9, 29.5), { range = 7 })
garden:spawn("watchman", vec3(13.6, 0, 29.5), { yaw = -90 })
garden:spawn("base:medkit", vec3(12.5, 0, 26.5))
garden:spawn("base:key", vec3(15, 0, 32), {
  name = "key",
  item = "gate_key",
  target = "lodge",
  tags = { "goal" },
  goal = "Steal the gate key from the lodge",
})
garden:spawn("base:checkpoint", vec3(19, 0, 36), { name = "lodge", safe_range = 30 })

-- The gate
garden:masonry(vec3(-20, 0, 40), vec3(-1.2, 4.5, 41), STONE)
garden:masonry(vec3(1.2, 0, 40), vec3(20, 4.5, 41), STONE)
garden:masonry(vec3(-1.2, 3, 40), vec3(1.2, 4.5, 41), DARK_STONE)
garden:put("banner_blue", vec3(-2.5, 4.2, 40), { yaw = 180 })
garden:put("banner_blue", vec3(2.5, 4.2, 40), { yaw = 180 })
garden:spawn("base:door", vec3(0, 0, 40.5), {
  box = vec3(2.4, 3, 0.2),
  open_time = 2.5,
  key = "gate_key",
  keeps_key = false,
  denied = "Locked. The key is in the lodge.",
})
garden:spawn(
  "base:exit",
  vec3(0, 0, 44),
  { name = "exit", tags = { "goal" }, goal = "Get through the gate" }
)

-- The watch. Whoever gets to the lever lets the hounds out.
for _, place in ipairs({ vec3(2, 0, 11), vec3(-7, 0, 24), vec3(7, 0, 24), vec3(-2.5, 0, 37.5) }) do
  garden:spawn("base:lamp", place, { name = "lamp" })
end
garden:spawn("watchman", vec3(0, 0, 12), { name = "sentry" })
garden:spawn("torchman", vec3(-5, 0, 19), { waypoints = "round" })
garden:spawn("watchman", vec3(14, 0, 21), { waypoints = "walk", patrol_pause = 4 })
garden:spawn("musketeer", vec3(0, 0, 37), { name = "porter", yaw = 180 })
garden:spawn("hound", vec3(-17, 2, 32), { waypoints = "terrace", patrol_pause = 4 })
if game.difficulty().name == "ghost" then
  garden:spawn("torchman", vec3(5, 0, 19), { waypoints = { vec3(5, 0, 19), vec3(9, 0, 37) } })
end
garden:spawn("base:switch", vec3(-6, 0, 35), {
  tags = { "alarm" },
  target = "kennel",
  once = true,
  touch = false,
  prompt = "Ring the alarm",
  sound = "base:sounds/clang.wav",
  message = "The alarm! The hounds are loose.",
})
garden:spawn("base:spawner", vec3(-17, 2, 38.5), {
  name = "kennel",
  kind = "hound",
  count = 2,
  touch = false,
})

-- Things to take, and what the player is told on the way
local gem = { item = "gem", model = "base:models/relic.glb", scale = 0.6, tint = "#60e0ff" }
garden:spawn("base:pickup", vec3(-17, 2, 36), gem)
garden:spawn("base:pickup", vec3(0, 0, 27), gem)
garden:spawn("base:pickup", vec3(9, 0, 4.5), {
  item = "stone",
  count = 5,
  message = "Stones. Throw one, and a guard goes to look.",
})
local function hint(position, box, message)
  garden:spawn("base:trigger", position, { box = box, message = message, once = true })
end
hint(vec3(0, 0, 2.5), vec3(2, 2, 2), "The Lamplighter has the Morning Star in his tower.")
hint(vec3(0, 0, 6.5), vec3(5, 2, 1), "Sneak up behind him, and one blow is enough.")
hint(vec3(17.5, 0, 8), vec3(5, 2, 1), "In the dark, they see only a few steps.")
hint(vec3(0, 0, 11.5), vec3(5, 2, 1), "Put out the lamp, or a body here will be found.")

return garden.level
