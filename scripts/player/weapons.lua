-- The player's rifle, sword and shield. Their numbers are the player's props.
local cooldown = require "ai.cooldown"
local effects = require "parts.effects"
local melee = require "ai.melee"
local poses = require "player.poses"

local weapons = {}

local FAR = 200
local EDGE = 0.03 -- half the thickness of the sword's cut
local WIDEST = 5 -- the largest radius that the sword allows for

---@param self aggro.Actor
---@param weapon "rifle"|"sword"
function weapons.hold(self, weapon)
  if self.data.weapon == weapon then return end
  self.data.weapon = weapon
  self:attach(weapon == "rifle" and "models/rifle.glb" or nil, "shoulder")
  self:attach(weapon == "sword" and "models/sword.glb" or nil, "hand_right")
end

---@param self aggro.Actor
---@param pitch number degrees up
---@return vec3
local function aim_of(self, pitch)
  local angle = math.rad(pitch)
  return self:forward() * math.cos(angle) + vec3(0, math.sin(angle), 0)
end

---A point just inside whatever is under the crosshair.
---@param self aggro.Actor
---@param pitch number degrees up
---@return vec3
function weapons.target(self, pitch)
  local eye, aim = self:eye(), aim_of(self, pitch)
  local hit = aggro.physics.raycast(eye, eye + aim * FAR, { ignore = self })
  return eye + aim * (hit and hit.distance + 0.1 or FAR)
end

---@param self aggro.Actor
---@param pitch number degrees up
function weapons.shoot(self, pitch)
  local props = self.props
  if not (cooldown.ready(self, "swing") and cooldown.take(self, "shot", props.shot_interval)) then
    return
  end
  weapons.hold(self, "rifle")
  local eye, muzzle, target = self:eye(), self:socket("muzzle"), weapons.target(self, pitch)
  -- Close up, the barrel may be through a wall or past what it aims at.
  local cramped = (target - eye):length() < (muzzle - eye):length() + 0.3
  if cramped or aggro.physics.raycast(eye, muzzle, { ignore = self }) then muzzle = eye end
  aggro.physics.fire({
    from = muzzle,
    direction = target - muzzle,
    speed = props.shot_speed,
    damage = props.shot_damage,
    impulse = props.shot_impulse,
    source = self,
  })
  effects.muzzle(self:socket("muzzle"), target - eye, "#ffc060")
  self:sound("sounds/shot.wav", { range = 2 * props.shot_noise })
  aggro.world.noise(self:position(), props.shot_noise, self, { kind = "shot" })
end

---A `hit` handler.
---@param self aggro.Actor
---@param event aggro.Event
function weapons.land_shot(self, event)
  local struck = event.actor
  -- Only what had health can have been removed by the shot.
  if struck and (not struck:exists() or struck:health()) then
    self.data.hit_at = aggro.world.time() -- for the HUD
  end
end

---Enemies hear of a swing as it starts, and have the wind-up to get away.
---@param self aggro.Actor
function weapons.begin_swing(self)
  if not cooldown.take(self, "swing", self.props.swing_interval) then return end
  weapons.hold(self, "sword")
  poses.swing(self)
  self:sound("sounds/swing.wav")
  self:emit("player_attacking", nil, 30)
  self:after(self.props.swing_windup, "swing_lands")
end

---The sword's arc is wide, but it falls on the zone under the crosshair, or else on the body.
---@param self aggro.Actor
---@param other aggro.Actor
---@return { kind: string, zone?: string, position?: vec3 }
local function wound(self, other)
  if not other.props.zones then return { kind = "melee" } end
  local eye, middle = self:eye(), (other:position() + other:eye()) / 2
  local length = (middle - eye):length() + other.props.height
  for _, way in ipairs({ aim_of(self, aggro.input.axis("aim_pitch")), (middle - eye):normalized() }) do
    local hit = aggro.physics.raycast(eye, eye + way * length, { ignore = self, radius = EDGE })
    if hit and hit.actor == other and hit.zone then
      return { kind = "melee", zone = hit.zone, position = hit.position }
    end
  end
  return { kind = "melee" }
end

---It asks what an enemy's blow asks, so what can hit the player can be hit by the player.
---@param self aggro.Actor
function weapons.land_swing(self)
  local props = self.props
  for _, other in ipairs(aggro.world.near(self, props.swing_reach + WIDEST, { except = self })) do
    local reach = other:alive() and props.swing_reach + other.props.radius
    if reach and melee.in_reach(self, other, { reach = reach, arc = props.swing_arc }) then
      other:push((other:position() - self:position()):flat():normalized() * 4)
      if other:hurt(props.swing_damage, self, wound(self, other)) > 0 then
        self:sound("sounds/cut.wav")
        self.data.hit_at = aggro.world.time()
      end
    end
  end
end

---A `hurting` handler: a raised shield takes most of what comes from in front.
---@param self aggro.Actor
---@param event aggro.Event
function weapons.block(self, event)
  local source = event.source
  if not (self.data.blocking and source and source:exists()) or event.unblockable then return end
  if self:angle_to(source) <= self.props.block_arc / 2 then
    event.amount = event.amount * self.props.block_factor
    effects.sparks(self:eye() + self:forward() * 0.7 - vec3(0, 0.3, 0))
  end
end

return weapons
