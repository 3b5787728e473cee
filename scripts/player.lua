-- The player is an actor like any other. It reads actions where an enemy reads its senses.
local cooldown = require "ai.cooldown"
local legs = require "player.legs"
local poses = require "player.poses"
local weapons = require "player.weapons"

local input = aggro.input
input.action("forward", { "w", "-s", "up", "-down", "-pad lefty" })
input.action("strafe", { "d", "-a", "right", "-left", "pad leftx" })
input.action("run", { "left shift", "pad leftstick" })
input.action("sneak", { "c", "left ctrl", "pad rightstick" })
input.action("jump", { "space", "pad a" })
input.action("dodge", { "e", "pad b" })
input.action("block", { "q", "pad leftshoulder" })
input.action("fire", { "mouse left", "pad righttrigger" })
input.action("swing", { "mouse right", "f", "pad lefttrigger" })
local use = require "pieces.use" -- which declares its own
input.action("restart", { "r", "pad start" })
-- The camera sets these two, in degrees. Yaw counts from the way that the player was placed.
input.action("aim_yaw")
input.action("aim_pitch")

local player = aggro.actor("player", {
  model = "models/player.glb",
  clip_speeds = { sneak = 1.8, walk = 4, run = 7, backpedal = 2.8 },
  team = "player",
  movement = "character",
  plant_feet = true,
  health = 100,
  radius = 0.4,
  height = 1.8,
  eye = 1.62,
  yaw = 0,
  speed = 4,
  run_speed = 7,
  sneak_speed = 1.8, -- behind its shield too
  backpedal_speed = 2.8,
  jump_speed = 5,
  dodge_speed = 10,
  dodge_time = 0.3,
  dodge_interval = 0.9,
  acceleration = 50,
  turn_speed = math.huge,
  stride = 1.6,
  step_noise = { sneak = 1, walk = 6, run = 14 }, -- how far a step is heard
  block_arc = 120,
  block_factor = 0.25, -- the share of damage that gets through
  shot_damage = 10,
  shot_speed = 60,
  shot_interval = 0.2,
  shot_impulse = 28,
  shot_noise = 25,
  swing_damage = 25,
  swing_reach = 1.8, -- to the other's body
  swing_arc = 120,
  swing_windup = 0.3,
  swing_interval = 0.8,
  nervous_range = 10,
  lowest = -100, -- falling below this kills
  start = "play",
  data = { aim = 0, walking = false, paced = 0 },
})

player.states.play = {
  update = function(self, dt)
    self.data.blocking = input.down("block")
    legs.turn(self)
    legs.move(self)
    legs.make_steps(self, dt)
    if not self.data.blocking then
      if input.pressed("swing") then weapons.begin_swing(self) end
      if input.down("fire") then weapons.shoot(self, input.axis("aim_pitch")) end
    end
    use.update(self)
    poses.update(self)
    if self:position().y < self.props.lowest then self:hurt(math.huge, nil, { kind = "fall" }) end
  end,
  on = { swing_lands = weapons.land_swing, hurting = weapons.block },
}

player.states.dead = {
  enter = function(self)
    self:stop()
    self:set("solid", false)
    poses.clear(self)
    self:play("death", { loop = false })
    self:sound("sounds/player_death.wav")
    self:emit("player_died", nil, math.huge)
  end,
  update = function()
    if not input.pressed("restart") then return end
    if not require("pieces.respawn").player() then aggro.world.restart() end
  end,
}

---@param self aggro.Actor
function player.on.spawned(self)
  self.data.placed_yaw = self.props.yaw
  self:attach("models/shield.glb", "strap")
  weapons.hold(self, "rifle")
end

-- The camera keeps its own aim, so what that counts from is turned.
---@param self aggro.Actor
---@param event aggro.Event
function player.on.teleported(self, event)
  if not event.yaw then return end
  self.data.placed_yaw = event.yaw - self.data.aim
  self:set("yaw", event.yaw)
end

player.on.hit = weapons.land_shot

---@param self aggro.Actor
---@param event aggro.Event
function player.on.hurt(self, event)
  local source = event.source
  self.data.hurt_at = aggro.world.time() -- for the HUD
  self.data.hurt_from = source and source:exists() and source:position() or nil
  poses.flinch(self)
  if not cooldown.take(self, "cry", 0.4) then return end -- a mace hurts on every tick
  self:sound(self.data.blocking and "sounds/clang.wav" or "sounds/player_hurt.wav")
end

return player
