-- A shooter with three states. Change a number or a line while the game runs, and save.
local aim = require "ai.aim"
local body = require "parts.body"
local cue = require "ai.cue"
local effects = require "parts.effects"
local gaze = require "parts.gaze"
local grudge = require "ai.grudge"
local shoot = require "ai.shoot"
local target = require "ai.target"
local turn = require "ai.turn"
local vantage = require "ai.vantage"

local robot = aggro.enemy("robot", {
  model = "models/robot.glb",
  clips = { idle = "idle", walk = "walk", aim = "attack", hit = "hit", death = "death" },
  clip_speeds = { walk = 1, run = 3 },
  sounds = {
    shoot = "sounds/robot_shot.wav",
    hurt = "sounds/robot_hurt.wav",
    death = "sounds/robot_death.wav",
  },
  flinch_layer = "head",
  health = 50,
  radius = 0.4,
  plant_feet = true,
  height = 1.8,
  speed = 1,
  eye = "eye",
  sight_range = math.huge,
  turn_speed = math.huge,
  turn_stiffness = 8,
  -- It starts firing nearer than it stops, so it cannot flicker between the two.
  attack_range = 5,
  release_range = 7,
  goal_interval = 3,
  point_radius = 0.5,
  fire_interval = 1,
  muzzles = { "muzzle_right", "muzzle_left" },
  bullet_speed = 10,
  bullet_damage = 1,
  bullet_lifetime = 5,
  bullet_impulse = 10,
  corpse_time = 3,
  start = "idle",
})

---Remembers where it last saw a player, and turns that way.
---@param self aggro.Actor
---@param dt number
---@return aggro.Actor? # the player, if in sight
local function watch(self, dt)
  local player = self:visible()[1] ---@type aggro.Actor?
  -- The runtime's sight passes through other enemies. The robot's does not.
  local hit = player and aggro.physics.raycast(self:eye(), player:eye(), { ignore = self })
  if hit and hit.actor ~= player then
    aggro.debug.note(self, "Does not notice: something is in the way, %.1f m off", hit.distance)
    player = nil
  end
  self.data.sees = player ~= nil -- for the debug view
  if player then
    self.data.target, self.data.last_seen = player, player:position()
    grudge.drop(self)
  end
  if self.data.last_seen then
    turn.smoothly(self, self.data.last_seen, self.props.turn_stiffness, dt)
  end
  return player
end

---@param self aggro.Actor
local function follow_route(self)
  local route, radius = self.state_data.route, self.props.point_radius
  if not route then return end
  while route[2] and self:distance_to(route[1]) <= radius do
    table.remove(route, 1)
  end
  self:move_to(route[1], { within = route[2] and 0 or radius })
  cue.travel(self, "walk")
end

---The gun that is about to fire flashes, and jumps back.
---@param self aggro.Actor
---@param muzzle vec3
---@param player aggro.Actor
local function kick(self, muzzle, player)
  effects.muzzle(muzzle, player:position() - self:position(), "#4ce6ff")
  local left = (muzzle - self:position()):dot(self:forward():rotated(90)) > 0
  local gun = left and "gun_left" or "gun_right"
  if self:has_clip("recoil") and self:has_socket(gun) then
    self:play("recoil", { loop = false, restart = true, layer = gun, fade = 0 })
  end
end

---@param self aggro.Actor
---@return number
local function release_range(self)
  return math.max(self.props.release_range, self.props.attack_range)
end

---The shot goes the way that its guns face. With something in the way, it moves instead.
---@param self aggro.Actor
---@return boolean # whether it fired
local function fire(self)
  local muzzle, player = shoot.muzzle(self), target.get(self)
  local options = { straight = true, range = 0.95 * release_range(self) }
  if not (player and shoot.step(self, player, options)) then return false end
  kick(self, muzzle, player)
  return true
end

robot.states.idle = {
  update = function(self, dt)
    if watch(self, dt) then return "chase", "saw the player" end
    if grudge.held(self) then return "chase", "was hit" end
    -- It steps out from behind an ally who has come between them.
    local hidden = self.data.last_seen and self:visible()[1]
    if hidden then vantage.seek(self, hidden, self:eye()) end
    if not vantage.update(self) then cue.loop(self, "idle") end
  end,
  exit = vantage.stop,
}

-- `run` does the slow thinking, and `update` what cannot wait.
robot.states.chase = {
  run = function(self)
    while true do
      local goal = self.data.last_seen or self:position()
      self.state_data.route = aggro.nav.path(self, goal, self) or { goal }
      self:wait(self.props.goal_interval)
    end
  end,
  update = function(self, dt)
    local player = watch(self, dt)
    if not player and grudge.held(self) then return follow_route(self) end
    if not player then return "idle", "lost sight" end
    local short = self:distance_to(player) - self.props.attack_range
    if short < 0 then return "attack", "in range" end
    aggro.debug.note(self, "Cannot attack: out of range by %.1f m", short)
    follow_route(self)
  end,
  exit = function(self)
    self:stop()
  end,
}

robot.states.attack = {
  run = function(self)
    while true do
      self:wait(self.props.fire_interval)
      while not fire(self) do
        self:wait(0)
      end
    end
  end,
  update = function(self, dt)
    local player = watch(self, dt)
    if not player then return "chase", "lost sight" end
    if self:distance_to(player) > release_range(self) then return "chase", "out of range" end
    if not vantage.update(self) then cue.aim(self, aim.pitch(self, player)) end
  end,
  exit = vantage.stop,
}

robot.states.dead = body.corpse()

---@param self aggro.Actor
---@param event aggro.Event
function robot.on.died(self, event)
  body.take_blow(self, event)
  effects.explode(self)
end
robot.on.seen = gaze.follow
robot.on.lost = gaze.follow

---Hit by someone that it does not see, it goes to where they stood.
---@param self aggro.Actor
---@param event aggro.Event
function robot.on.hurt(self, event)
  body.flinch(self, event)
  if self.data.sees or not target.provoke(self, event.source) then return end
  self.data.last_seen = event.source:position()
end

---@param event aggro.Event
function robot.on.hit(_, event)
  local struck = event.actor
  if struck and not struck:exists() then return end
  aggro.fx.decal(event.position, event.normal, { actor = struck, color = "#40e0ff" })
end
