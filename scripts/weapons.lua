-- The player's rifle and sword. Their numbers are the player's props.
local weapons = {}

local MUZZLE = vec3(-0.2, -0.2, 0.3) -- from the eye; -X is to the right
local FAR = 200

---@param self aggro.Actor
---@param clock string the key in `self.data` of the time at which it is ready
---@param interval number
---@return boolean
local function take_turn(self, clock, interval)
  local now = aggro.world.time()
  if now < self.data[clock] - 1e-6 then return false end
  self.data[clock] = now + interval
  return true
end

---A point just inside whatever is under the crosshair.
---@param self aggro.Actor
---@param pitch number degrees up
---@return vec3
function weapons.target(self, pitch)
  local eye, angle = self:eye(), math.rad(pitch)
  local aim = self:forward() * math.cos(angle) + vec3(0, math.sin(angle), 0)
  local hit = aggro.physics.raycast(eye, eye + aim * FAR, { ignore = self })
  return eye + aim * (hit and hit.distance + 0.1 or FAR)
end

---@param self aggro.Actor
---@param pitch number degrees up
function weapons.shoot(self, pitch)
  local props = self.props
  if not take_turn(self, "next_shot", props.shot_interval) then return end
  local eye, target = self:eye(), weapons.target(self, pitch)
  local muzzle = (target - eye):length() > 1 and eye + MUZZLE:rotated(self:forward():yaw()) or eye
  aggro.physics.fire({
    from = muzzle,
    direction = target - muzzle,
    speed = props.shot_speed,
    damage = props.shot_damage,
    impulse = props.shot_impulse,
    source = self,
  })
  aggro.world.noise(self:position(), props.shot_noise, self)
end

---Enemies hear of a swing as it starts, and have the wind-up to get away.
---@param self aggro.Actor
function weapons.begin_swing(self)
  if not take_turn(self, "next_swing", self.props.swing_interval) then return end
  self:emit("player_attacking", nil, 30)
  self:after(self.props.swing_windup, "swing_lands")
end

---@param self aggro.Actor
function weapons.land_swing(self)
  for _, other in ipairs(aggro.world.near(self, self.props.swing_reach, { except = self })) do
    if other:exists() and self:angle_to(other) < 60 and self:can_see(other) then
      other:push((other:position() - self:position()):flat():normalized() * 4)
      other:hurt(self.props.swing_damage, self, { kind = "melee" })
    end
  end
end

return weapons
