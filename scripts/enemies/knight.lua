-- A duellist. It keeps a round until it sees the player, and gives ground to a swing.
-- Nearly every state is the library's: this file says only how they join.
local body = require "parts.body"
local chase = require "ai.chase"
local compose = require "ai.compose"
local cue = require "ai.cue"
local evade = require "ai.evade"
local flee = require "ai.flee"
local gaze = require "parts.gaze"
local melee = require "ai.melee"
local patrol = require "ai.patrol"
local settings = require "ai.settings"
local target = require "ai.target"
local wander = require "ai.wander"

local knight = aggro.enemy("knight", {
  model = "models/knight.glb",
  weapons = { hand_right = "models/sword.glb", strap = "models/shield.glb" },
  clips = {
    idle = "idle",
    walk = "walk",
    run = "jog",
    alert = "alert",
    attack = "attack",
    backoff = "backpedal",
    dodge = "backpedal", -- which has a clip for each direction
    block = "block",
    hit = "hit",
    death = "death",
  },
  clip_speeds = { walk = 1.5, jog = 2.7, run = 3.75, backpedal = 3.75 },
  sounds = {
    alert = "sounds/knight_alert.wav",
    attack = "sounds/swing.wav",
    hurt = "sounds/clang.wav",
    death = "sounds/knight_death.wav",
  },
  flinch_layer = "chest",
  health = 100,
  radius = 0.4,
  plant_feet = true,
  height = 1.8,
  speed = 1.5,
  jog = 1.8, -- the gaits are times `speed`
  sprint = 2.5,
  sight_range = 15,
  sight_fov = 140,
  patience = 4,
  patrol_radius = 5, -- or `waypoints`, a list of positions
  arrival_radius = 0.3,
  alert_time = 0.6,
  alert_radius = 15,
  attackers = 2, -- the rest wait their turn in a ring
  reach = 1.8,
  damage = 10,
  windup = 0.45,
  recovery = 0.6,
  wariness = 20, -- it minds a swing within this many of its radii
  reaction = 0.1,
  backoff_factor = 2.5,
  dodge_distance = 2,
  block_time = 0.7,
  flee_health = 20,
  flee_distance = 12,
  corpse_time = 4,
  start = "random_walk",
})

---@param self aggro.Actor
---@return string
local function its_round(self)
  return patrol.round(self)[1] and "patrol" or "random_walk"
end

local jogging, sprinting = settings.product("speed", "jog"), settings.product("speed", "sprint")

-- Parts that several states share.
local lookout = target.lookout({ found = "found_player" })
local engaged = compose.state(target.keep({ lost = its_round }), gaze.on_target)
local wary = {
  on = {
    player_attacking = evade.handler({ backoff = "backoff", dodge = "dodge", block = "block" }),
  },
}
local prudent = {}

---@param self aggro.Actor
function prudent.update(self)
  if not flee.badly_hurt(self) then return self:doze(prudent.update) end
  if not flee.cornered(self) then return "flee", "badly hurt" end
end

local states = knight.states
states.patrol = compose.state(lookout, wary, patrol.state())
states.random_walk = compose.state(lookout, wary, wander.state())

states.found_player = compose.state(engaged, wary, {
  enter = function(self)
    self:stop()
    self:face(target.get(self))
    self:emit("aggro", { target = target.get(self) }, self.props.alert_radius)
    cue.once(self, "alert")
  end,
  run = function(self)
    self:wait(self.props.alert_time)
    return "approach", "raised the alarm"
  end,
})

states.approach = compose.state(
  engaged,
  prudent,
  wary,
  chase.state({ reached = "attack", chase_speed = jogging, take_turns = true })
)

-- It is not `wary` in the middle of its own strike, and that is how to beat it.
states.attack = compose.state(engaged, melee.state({ done = "approach" }))

local evasion = { done = "approach", evade_speed = sprinting }
states.backoff = compose.state(engaged, evade.backoff(evasion))
states.dodge = compose.state(engaged, evade.dodge(evasion))
states.block = compose.state(engaged, evade.block({ done = "approach" }))
states.flee = compose.state(engaged, flee.state({ cornered = "approach", flee_speed = sprinting }))
states.dead = body.corpse()

knight.on.hurt = body.flinch
knight.on.died = body.take_blow

---@param self aggro.Actor
function knight.on.spawned(self)
  body.take_weapons(self)
  if self.props.start == "random_walk" then return its_round(self), "has waypoints" end
end
