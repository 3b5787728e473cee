-- The stealth library's guard, with a body and a voice. Two more are only data.
local body = require "base:parts.body"
require "base:stealth.guard"

local watchman = aggro.enemy("watchman", {
  extends = "base:guard",
  title = "Watchman",
  model = "base:models/knight.glb",
  weapons = { hand_right = "base:models/sword.glb" },
  clips = { idle = "idle", walk = "walk", run = "run", attack = "attack", death = "death" },
  clip_speeds = { walk = 1.5, run = 3.75 },
  sounds = { attack = "base:sounds/swing.wav", death = "base:sounds/knight_death.wav" },
  health = 75,
  damage = 20,
  chase_speed = 5,
  reach = 1.9,
  windup = 0.45,
  relight_time = 4,
  lamp_range = 7,
  barks = {
    suspicious = { "Who goes there?", "Rats again?", "Something moved." },
    calm = { "A year of night, and I'm seeing things.", "Rats, then." },
    lamp = { "That comes out of my wages.", "Who put that out?" },
    body = { "Get up. Get up! Oh, no." },
    spotted = { { text = "Thief!", sound = "base:sounds/knight_alert.wav" } },
    search = { "Spread out. Try the dark corners.", "I know you're here." },
    give_up = { "Gone. Nobody tell the Lamplighter." },
  },
})
watchman.on.spawned = body.take_weapons
watchman.on.hurt = body.flinch

aggro.enemy("musketeer", {
  extends = "watchman",
  weapons = { hand_right = "base:models/rifle.glb" },
  sounds = { shoot = "base:sounds/shot.wav", death = "base:sounds/knight_death.wav" },
  tint = "#ffa090",
  firing_range = 20,
  fire_interval = 1.5,
  bullet_damage = 20,
  bullet_speed = 25,
  lead = 1,
})

aggro.enemy("torchman", {
  extends = "watchman",
  weapons = { hand_right = "base:models/sword.glb", hand_left = "base:models/pieces/torch.glb" },
  light = { range = 6, strength = 1.3, color = "#ffb060", offset = vec3(0.3, 1.5, 0.5) },
})
