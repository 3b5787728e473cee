-- A creature with two swords, which it drops when it dies.
local SWING, CUT = "sounds/heavy_swing.wav", "sounds/cut.wav"

aggro.enemy("troll", {
  extends = "creature",
  model = "models/troll.glb",
  weapons = { hand_right = "models/sword.glb", hand_left = "models/sword.glb" },
  health = 150,
  radius = 0.7,
  height = 2.3,
  plant_feet = true,
  clips = {
    idle = "idle",
    walk = "walk",
    run = "run",
    warning = "roar",
    celebrate = "celebrate",
    hit = "hit",
    death = "death",
  },
  clip_speeds = { walk = 1.5, run = 4.5 },
  markers = { run = { stomp = 0 } },
  debris = "#4c8446",
  flinch_layer = "chest",
  sounds = {
    warning = "sounds/troll_warning.wav",
    stomp = "sounds/step_heavy.wav",
    celebrate = "sounds/troll_cheer.wav",
    hurt = "sounds/troll_hurt.wav",
    death = "sounds/troll_death.wav",
  },
  attacks = {
    { clip = "attack", damage = 15, windup = 0.5, recovery = 0.6, sound = SWING, hit_sound = CUT },
    {
      clip = "backhand",
      damage = 10,
      windup = 0.4,
      recovery = 0.6,
      sound = "sounds/swing.wav",
      hit_sound = CUT,
    },
    {
      clip = "smash",
      damage = 30,
      windup = 0.8,
      recovery = 0.8,
      sound = SWING,
      hit_sound = "sounds/smash.wav",
    },
  },
})
