-- A boss that is beaten by aim and timing. Its breastplate turns most damage until it breaks off,
-- and under it is a core that takes triple. It lunges from afar, and cuts three times from close by.
local blast = require "base:combat.blast"
local body = require "base:parts.body"
local chase = require "base:ai.chase"
local combo = require "base:combat.combo"
local compose = require "base:ai.compose"
local cooldown = require "base:ai.cooldown"
local effects = require "base:parts.effects"
local gaze = require "base:parts.gaze"
local parry = require "base:combat.parry"
local poise = require "base:combat.poise"
local swing = require "base:combat.swing"
local target = require "base:ai.target"

local SWISH, CUT = "base:sounds/heavy_swing.wav", "base:sounds/cut.wav"

local warden = aggro.enemy("warden", {
  model = "models/warden.glb",
  scale = 1.4,
  weapons = { hand_right = "base:models/sword.glb" },
  clips = {
    idle = "idle",
    walk = "walk",
    hit = "hit",
    stagger = "stagger",
    parry = "parry",
    death = "death",
  },
  clip_speeds = { walk = 1.6 },
  sounds = { hurt = "base:sounds/clang.wav", death = "base:sounds/robot_death.wav" },
  flinch_layer = "head",
  plant_feet = true,
  health = 250,
  radius = 0.6,
  height = 2.5,
  speed = 2.6,
  sight_range = 40,
  patience = 20,

  -- Shots and swords hit the model's own shapes. The plate lies over the core, and so shields it.
  zones = {
    plate = { node = "breastplate", damage = 0.25 },
    core = { node = "core", damage = 3 },
    left_leg = { damage = 0.5 },
    right_leg = { damage = 0.5 },
  },
  plate_health = 15, -- of the damage that gets through it
  resistances = { projectile = 0.4 }, -- so the sword is worth its risk

  -- The sword hurts along its whole length, between each clip's `hit_start` and `hit_end`.
  blade = { from = "hand_right", to = "tip", radius = 0.12 },
  markers = {
    lunge = { hit_start = 0.7, hit = 0.9, hit_end = 1 },
    sweep = { hit_start = 0.45, hit = 0.6, hit_end = 0.65 },
    backsweep = { hit_start = 0.45, hit = 0.6, hit_end = 0.65 },
    chop = { hit_start = 0.55, hit = 0.7, hit_end = 0.75 },
  },
  reach = 2.2,
  combo = {
    { clip = "sweep", damage = 5, recovery = 0.15, sound = SWISH, hit_sound = CUT },
    { clip = "backsweep", damage = 5, recovery = 0.15, sound = SWISH, hit_sound = CUT },
    { clip = "chop", damage = 12, recovery = 0.9, knockback = 6, sound = SWISH, hit_sound = CUT },
  },
  -- The clip leaps 2.8 m. The warp stretches and steers that, within limits that a dodge can beat.
  lunge = {
    clip = "lunge",
    warp = { within = 1.9, max_speed = 14, max_turn = 45 },
    damage = 14,
    knockback = 5,
    recovery = 1,
    sound = SWISH,
    hit_sound = CUT,
  },
  lunge_range = { 3.5, 7 },
  lunge_interval = 4,

  poise = 70,
  stagger_time = 2,
  stagger_lockout = 5,
  parry_interval = 6,
  start = "wait",
})

---@param self aggro.Actor
---@return string?, string?
local function consider_lunge(self)
  local foe, range = target.in_sight(self), self.props.lunge_range
  if not foe or self:distance_to(foe) < range[1] or self:angle_to(foe) > 20 then return end
  if self:can_strike(foe, range[2]) and cooldown.take(self, "lunge", self.props.lunge_interval) then
    return "lunge", "has room to leap"
  end
end

---@param self aggro.Actor
---@return combat.Attack
local function the_lunge(self)
  return self.props.lunge
end

local states = warden.states
states.wait = target.lookout({ found = "advance" })
-- It parries only as it advances, so the time to strike is while it recovers from an attack.
states.advance = compose.state(
  parry.watch({ threatened = "parry" }),
  { update = consider_lunge },
  chase.state({ reached = "combo", lost = "wait" })
)
states.lunge = swing.state({ attack = the_lunge, done = "advance" })
states.combo = combo.state({ done = "advance" })
states.parry = parry.state({ done = "advance" })
states.stagger = poise.stagger({ done = "advance" })
states.dead = compose.state({ enter = body.drop_weapons }, body.corpse())

---What is hidden is not hit, so from now on the core can be.
---@param self aggro.Actor
local function lose_plate(self)
  local place = self:socket("breastplate")
  self:show("breastplate", false)
  self:sound("base:sounds/smash.wav")
  aggro.fx.burst(place, { style = "chip", color = "#aebbcc", count = 24, size = 0.12, speed = 5 })
end

local wear_poise = poise.handler({ broken = "stagger" })

---@param self aggro.Actor
---@param event aggro.Event
---@return string?, string?
function warden.on.hurt(self, event)
  local data = self.data
  if event.zone == "plate" and not data.bare then
    data.dents = (data.dents or 0) + event.amount
    data.bare = data.dents >= self.props.plate_health
    if data.bare then
      lose_plate(self)
      event.poise = math.huge
    end
  end
  return wear_poise(self, event)
end

---Its core bursts. The pillars are cover from that too.
---@param self aggro.Actor
function warden.on.died(self)
  self:show("core", false)
  effects.explode(self)
  blast.at(self, { radius = 5, damage = 20, knockback = 9, source = self })
end

warden.on.spawned = body.take_weapons
warden.on.seen = gaze.follow
warden.on.lost = gaze.follow
