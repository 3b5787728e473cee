-- A guard that sees all round it. Distance decides whether it watches or gives chase, unless it is hurt.
local body = require "parts.body"
local chase = require "ai.chase"
local compose = require "ai.compose"
local cue = require "ai.cue"
local gaze = require "parts.gaze"
local grudge = require "ai.grudge"
local melee = require "ai.melee"
local target = require "ai.target"
local wander = require "ai.wander"

local stalker = aggro.enemy("stalker", {
  model = "models/stalker.glb",
  clips = {
    idle = "idle",
    walk = "walk",
    run = "run",
    look = "look",
    attack = "attack",
    hit = "hit",
  },
  clip_speeds = { walk = 3, run = 6 },
  sounds = {
    look = "sounds/stalker_alert.wav",
    attack = "sounds/swing.wav",
    hurt = "sounds/stalker_hurt.wav",
    death = "sounds/stalker_death.wav",
  },
  debris = "#67449c",
  flinch_layer = "chest",
  health = 100,
  radius = 0.4,
  plant_feet = true,
  height = 1.9,
  speed = 3,
  acceleration = 8,
  wander_points = "", -- any of the level's points
  patrol_radius = 1000, -- or anywhere, if it has none
  arrival_radius = 1,
  sight_range = 30,
  sight_fov = 360,
  chase_distance = 20,
  chase_speed = 6,
  chase_acceleration = 40,
  patience = 5,
  reach = 2,
  arc = 360,
  tracking = true,
  damage = 20,
  windup = 0.6,
  recovery = 0.9, -- so a blow every 1.5 s
  start = "walk",
})

---An `update` that three states share. Naming the current state does nothing.
---@param self aggro.Actor
---@return string? state
---@return string? reason
local function judge_distance(self)
  local player = target.nearest(self)
  if player then target.set(self, player) end
  local near = player and self:distance_to(player) <= self.props.chase_distance
  if near then grudge.drop(self) end -- so that the player can outrun it again
  if not (near or grudge.held(self)) then return player and "look", "saw someone far off" end
  if self:state() ~= "chase" then return "chase", near and "saw someone near" or "was hit" end
end

local judge = { update = judge_distance }

stalker.states.walk = compose.state(judge, wander.state())

stalker.states.look = compose.state({
  enter = function(self)
    self:stop()
    self:face(target.get(self))
    cue.once(self, "look")
  end,
  update = function(self)
    if not self:visible()[1] then return "walk", "lost sight" end
  end,
  exit = function(self)
    self:face(nil)
  end,
}, judge)

stalker.states.chase = compose.state(judge, chase.state({ reached = "attack", lost = "walk" }))

stalker.states.attack =
  compose.state(target.keep({ lost = "walk" }), melee.state({ done = "chase", again = true }))

---@param self aggro.Actor
---@param event aggro.Event
function stalker.on.hurt(self, event)
  body.flinch(self, event)
  target.note(self, event)
end

stalker.on.seen = gaze.follow
stalker.on.lost = gaze.follow
stalker.on.died = body.vanish -- it has no `dead` state, so it is removed
