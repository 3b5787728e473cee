-- Firing projectiles.
--
-- Props: `bullet_speed` (30), `bullet_damage` (5), `bullet_lifetime` (5), `bullet_gravity` (0),
-- `bullet_impulse`, `bullet_model`; `damage_kind` ("projectile"); `muzzles`, sockets to fire from in turn
-- (its eye); `lead` (0), from 0 to 1, how fully it allows for the target's motion; `spread` (0), the
-- most degrees by which a shot strays; `fire_interval` (1); `aim_time` (`fire_interval`), before the
-- first shot.
local aim = require "ai.aim"
local compose = require "ai.compose"
local cooldown = require "ai.cooldown"
local cue = require "ai.cue"
local grudge = require "ai.grudge"
local settings = require "ai.settings"
local target = require "ai.target"
local vantage = require "ai.vantage"

local shoot = {}

local setting = aim.setting

local RETRY = 0.1 -- seconds between tries, while it holds its fire
local FORBEARANCE = 0.75 -- seconds that it gives whoever is in the way to pass, before it moves
local IN_FRONT = 45 -- degrees
local STRAIGHT = { straight = true }

---@param self aggro.Actor
---@return vec3 # where its next shot starts
function shoot.muzzle(self)
  local muzzles = self.props.muzzles
  if not (muzzles and muzzles[1]) then return self:eye() end
  local muzzle = muzzles[(self.data.shots or 0) % #muzzles + 1]
  return cue.has(self, "socket", muzzle) and self:socket(muzzle) or self:eye()
end

---The point to shoot at, allowing for the foe's motion and the bullet's fall: its chest, or its head
---if only that shows.
---@param self aggro.Actor
---@param foe aggro.Actor
---@param options? table any of the props, for this shot
---@return vec3
function shoot.aim(self, foe, options)
  return (aim.at(self, shoot.muzzle(self), foe, options))
end

---@param self aggro.Actor
---@param obstacle { actor?: aggro.Actor }
---@return false
local function hold(self, obstacle)
  if obstacle.actor then
    aggro.debug.note(self, "Holds its fire: #%d is in the way", obstacle.actor:id())
  else
    aggro.debug.note(self, "Holds its fire: a wall is in the way")
  end
  return false
end

---Whether a shot now would meet neither the level nor anyone but a foe.
---@param self aggro.Actor
---@param foe aggro.Actor
---@return boolean
function shoot.clear(self, foe)
  local from = shoot.muzzle(self)
  local obstacle = aim.barrel_blocked(self, from) or select(2, aim.at(self, from, foe))
  return not obstacle or hold(self, obstacle)
end

---@param direction vec3
---@param spread number degrees
---@return vec3 # evenly within the cone
local function stray(direction, spread)
  if spread <= 0 then return direction end
  local across = vec3(1, 0, 0):rotated(direction:yaw())
  local angle, roll = math.rad(spread) * math.sqrt(math.random()), 2 * math.pi * math.random()
  local aside = across * math.cos(roll) + direction:cross(across) * math.sin(roll)
  return direction * math.cos(angle) + aside * math.sin(angle)
end

---Fires one shot, and counts it in `self.data.shots`. It holds its fire if the shot would hit an
---ally or its own cover.
---@param self aggro.Actor
---@param point? vec3 without one, it fires the way that it faces, tilted to its foe's height
---@param options? table any of the props, for this shot
---@return boolean # whether it fired
function shoot.fire(self, point, options)
  local from, foe = shoot.muzzle(self), target.in_sight(self) or target.nearest(self)
  if not point and foe and self:angle_to(foe) < IN_FRONT then
    point = aim.at(self, from, foe, setmetatable({ straight = true }, { __index = options }))
  end
  local line = point and point ~= from and point - from or self:forward() / 100
  local direction = stray(line:normalized(), setting(self, "spread", options))
  local shot = aim.trajectory(self, from, from + direction * line:length(), options)
  local obstacle = aim.barrel_blocked(self, from) or aim.objection(self, shot, foe, options)
  if obstacle then return hold(self, obstacle) end
  self.data.shots = (self.data.shots or 0) + 1
  cue.once(self, "shoot")
  aggro.physics.fire({
    from = from,
    direction = direction,
    speed = setting(self, "bullet_speed", options),
    damage = setting(self, "bullet_damage", options),
    lifetime = setting(self, "bullet_lifetime", options),
    gravity = setting(self, "bullet_gravity", options),
    impulse = setting(self, "bullet_impulse", options),
    model = setting(self, "bullet_model", options),
    kind = setting(self, "damage_kind", options),
    source = self,
    spares_allies = aim.spares_allies(self, options),
  })
  return true
end

---Fires at the foe if the way is clear, and otherwise moves to where it will be. Call it on every
---tick until it answers true, in a state that has `vantage.update` and `vantage.stop`.
---@param self aggro.Actor
---@param foe aggro.Actor
---@param options? { straight?: boolean, range?: number } `range` is as for `vantage.seek`
---@return boolean # whether it fired
function shoot.step(self, foe, options)
  local memory, now = self.state_data, aggro.world.time()
  if memory.held_since and not cooldown.take(self, "shoot_retry", RETRY) then return false end
  local from, straight = shoot.muzzle(self), options and options.straight
  local point, obstacle = aim.at(self, from, foe, straight and STRAIGHT or nil)
  if obstacle then
    hold(self, obstacle)
  elseif shoot.fire(self, point) then
    memory.held_since = nil
    if memory.vantage == "closing" then vantage.stop(self) end
    return true
  end
  memory.held_since = memory.held_since or now
  if now - memory.held_since >= FORBEARANCE and self:angle_to(foe) < IN_FRONT then
    vantage.seek(self, foe, from, options and options.range)
  end
  return false
end

---@class ai.ShootOptions
---@field lost? ai.Next When the target is dead or out of sight.
---@field done? ai.Next After `shots` shots.
---@field shots? ai.Number 1
---@field straight? boolean It fires the way that it faces, and leaves turning to the script.
---@field aim_time? ai.Number
---@field fire_interval? ai.Number

---@param self aggro.Actor
---@return aggro.Actor? # its target, if that has hurt it and is still where it did so
local function attacker(self)
  local held = grudge.held(self)
  return held and held.foe:distance_to(self.data.target_position) < 1 and held.foe or nil
end

---A part that fires at the target at a steady rate, and moves only to get a clear shot. Unless it is
---`straight`, it faces the target. Without `lost`, it also returns fire from beyond its sight.
---@param options? ai.ShootOptions
---@return aggro.State
function shoot.state(options)
  options =
    settings.check("shoot.state", options, "lost done shots straight aim_time fire_interval")
  return {
    enter = function(self)
      local delay = setting(self, "aim_time", options) or setting(self, "fire_interval", options)
      cooldown.start(self, "shoot", math.max(delay, cooldown.left(self, "shoot")))
      self.state_data.volley = 0
    end,
    update = function(self)
      vantage.update(self)
      local seen = target.in_sight(self)
      local foe = seen or not options.lost and attacker(self)
      if not foe then return compose.go(self, options.lost, "lost sight") end
      if not options.straight then self:face(foe) end
      local wait = cooldown.left(self, "shoot")
      if wait > 0 then return aggro.debug.note(self, "Cannot fire for %.1f s more", wait) end
      if not (seen or self:angle_to(foe) < IN_FRONT) then return end
      if not shoot.step(self, foe, options.straight and STRAIGHT or nil) then return end
      cooldown.start(self, "shoot", setting(self, "fire_interval", options))
      self.state_data.volley = (self.state_data.volley or 0) + 1
      if self.state_data.volley >= (setting(self, "shots", options) or 1) then
        return compose.go(self, options.done, "fired")
      end
    end,
    exit = function(self)
      vantage.stop(self)
      if not options.straight then self:face(nil) end
    end,
    on = { hurt = target.note },
  }
end

return shoot
