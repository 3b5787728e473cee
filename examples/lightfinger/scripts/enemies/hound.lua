-- Put together from the guard's parts. It leaps on and off ledges, but a shut door stops it.
local alarm = require "base:stealth.alarm"
local alert = require "base:stealth.alert"
local bodies = require "base:stealth.bodies"
local chase = require "base:ai.chase"
local compose = require "base:ai.compose"
local investigate = require "base:ai.investigate"
local melee = require "base:ai.melee"
local patrol = require "base:ai.patrol"

local hound = aggro.enemy("hound", {
  model = "base:models/wolf.glb",
  clips = { idle = "idle", walk = "walk", run = "run", attack = "attack", death = "death" },
  clip_speeds = { walk = 2.5, run = 6 },
  health = 25,
  height = 1,
  speed = 2,
  chase_speed = 7.5,
  jump_height = 2.5,
  drop_height = 5,
  sight_range = 10,
  sight_fov = 140,
  sight_in_dark = 0.5,
  hearing_through_walls = false,
  damage = 8,
  waypoints = "round",
  start = "prowl",
})

local wary = compose.state(alert.watch({ found = "chase" }), alarm.answer({ called = "chase" }))
local listen = investigate.listen({ heard = "sniff" })
hound.states.prowl = compose.state(alert.at("calm"), wary, listen, patrol.state())
hound.states.sniff =
  compose.state(alert.at("suspicious"), wary, investigate.state({ done = "prowl" }))
hound.states.chase =
  compose.state(alert.at("alarmed"), chase.state({ reached = "bite", lost = "prowl" }))
hound.states.bite = melee.state({ done = "chase" })
hound.states.dead = bodies.corpse()
