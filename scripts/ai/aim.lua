-- Where to point a gun, and whether to pull the trigger. `ai.shoot` is built on this, and lists
-- the props.
local settings = require "ai.settings"
local target = require "ai.target"
local trajectory = require "ai.trajectory"

local aim = {}

aim.setting = settings.reader({
  bullet_speed = 30,
  bullet_damage = 5,
  bullet_lifetime = 5,
  bullet_gravity = 0,
  lead = 0,
  spread = 0,
  fire_interval = 1,
})
local setting = aim.setting

local REFINEMENTS = 4 -- of the time of flight, which depends on where the target will be
local CHEST, HEAD = 0.675, 0.9 -- shares of a body's height
local INSIDE = 0.75 -- the share of a body, about its middle, that a level shot must pass through
local OVERSHOOT = 5 -- metres past its mark, within which it minds allies who are on the move
local DODGING = 0.5 -- metres a second

---@param self aggro.Actor
---@param options? table
---@return number
local function gravity_of(self, options)
  local gravity = setting(self, "bullet_gravity", options)
  return gravity == true and 9.81 or gravity or 0
end

---@param self aggro.Actor
---@param from vec3
---@param point vec3
---@param options? table
---@return ai.Trajectory
function aim.trajectory(self, from, point, options)
  local line, speed = point - from, setting(self, "bullet_speed", options)
  return {
    from = from,
    velocity = line:normalized() * speed,
    gravity = gravity_of(self, options),
    seconds = math.min(line:length() / speed, setting(self, "bullet_lifetime", options)),
  }
end

---@param self aggro.Actor
---@param from vec3
---@param mark vec3
---@param drift vec3 the mark's velocity
---@param options? table
---@return vec3 # the point at which to shoot, to hit the mark
local function allowing_for_flight(self, from, mark, drift, options)
  local rise, point = vec3(0, gravity_of(self, options) / 2, 0), mark
  if rise.y == 0 and drift:length() == 0 then return mark end
  for _ = 1, REFINEMENTS do
    local flight = aim.trajectory(self, from, point, options).seconds
    point = mark + drift * flight + rise * flight * flight
  end
  return point
end

---Where a gun that points the way that the actor faces should meet the foe's body. On level ground,
---and for a foe of its own size, that is straight ahead of the muzzle.
---@param self aggro.Actor
---@param from vec3
---@param foe aggro.Actor
---@param feet vec3 where the foe would stand if it were dead ahead
---@return vec3
local function straight_mark(self, from, foe, feet)
  local side, barrel, height = self:forward():rotated(90), from - self:position(), foe.props.height
  local width = INSIDE * math.min(foe.props.radius, height / 2)
  local margin = math.max(width, height * (1 - INSIDE) / 2)
  local across = math.max(-width, math.min(width, barrel:dot(side)))
  return feet + side * across + vec3(0, math.max(margin, math.min(height - margin, barrel.y)), 0)
end

---The point to shoot at from a muzzle: the first part of the foe to which the way is open.
---@param self aggro.Actor
---@param from vec3
---@param foe aggro.Actor
---@param options? table any of the props, and `straight`
---@return vec3
---@return aggro.Hit? # what is in the way, if no part is open
function aim.at(self, from, foe, options)
  local feet, height = foe:position(), foe.props.height
  local ride = foe:velocity() - foe:own_velocity() -- which is no dodge, and is always allowed for
  local drift, marks = ride + foe:own_velocity():flat() * setting(self, "lead", options), {}
  if options and options.straight and ride:length() == 0 then
    local offset = feet - self:position()
    feet = self:position() + self:forward() * offset:flat():length() + vec3(0, offset.y, 0)
    drift, marks[1] = vec3(0, 0, 0), straight_mark(self, from, foe, feet)
  end
  table.insert(marks, feet + vec3(0, CHEST * height, 0))
  table.insert(marks, feet + vec3(0, HEAD * height, 0))
  local first, obstacle
  for _, mark in ipairs(marks) do
    local point = allowing_for_flight(self, from, mark, drift, options)
    local shot = aim.trajectory(self, from, point, options)
    local hit = trajectory.first_hit(shot, shot.seconds, self)
    if not hit or hit.actor == foe or target.hostile(self, hit.actor) then return point end
    first, obstacle = first or point, obstacle or hit
  end
  return first, obstacle
end

---@param self aggro.Actor
---@param foe aggro.Actor
---@return number # degrees up from its chest to the foe's
function aim.pitch(self, foe)
  local offset = foe:position() - self:position()
  local rise = offset.y + CHEST * (foe.props.height - self.props.height)
  return math.deg(math.atan(rise, offset:flat():length()))
end

---@param self aggro.Actor
---@param muzzle vec3
---@return aggro.Hit? # the wall that its barrel is through, which the shot would strike
function aim.barrel_blocked(self, muzzle)
  local movement = self.props.movement
  if movement == "none" or movement == "platform" then return nil end -- it may be set into that wall
  local feet = self:position()
  local breech = vec3(feet.x, math.min(muzzle.y, feet.y + self.props.height), feet.z)
  return aggro.physics.raycast(breech, muzzle, { actors = "obstacles", ignore = self })
end

---Whether a shot must keep clear of its own team. It need not if it does no harm, or if the team
---is fighting itself.
---@param self aggro.Actor
---@param options? table
---@return boolean
function aim.spares_allies(self, options)
  local foe = target.get(self)
  if foe and foe:team() == self:team() or target.hostile(self, self) then return false end
  return setting(self, "bullet_damage", options) > 0
end

---@param self aggro.Actor
---@param other? aggro.Actor
---@return boolean
local function is_ally(self, other)
  return other ~= nil and other:alive() and other:health() ~= nil and other:team() == self:team()
end

---What a shot must not be fired into: an ally anywhere along it, or cover that is nearer to the
---shooter than to its mark.
---@param self aggro.Actor
---@param shot ai.Trajectory
---@param foe? aggro.Actor whom it is meant for
---@param options? table
---@return { actor?: aggro.Actor }?
function aim.objection(self, shot, foe, options)
  -- A foe who is on the move may be gone when the shot gets there.
  local ignore = foe and foe:velocity():length() > DODGING and { self, foe } or self
  local hit, seconds = trajectory.first_hit(shot, setting(self, "bullet_lifetime", options), ignore)
  local struck = hit and hit.actor
  if hit and seconds < shot.seconds / 2 and not (struck and struck:health()) then return hit end
  if not aim.spares_allies(self, options) then return nil end
  if is_ally(self, struck) then return hit end
  seconds = math.min(seconds, shot.seconds + OVERSHOOT / shot.velocity:length())
  local team = { team = self:team(), alive = true, except = self }
  for _, walker in ipairs(trajectory.crossers(shot, seconds, team)) do
    if is_ally(self, walker) then return { actor = walker } end
  end
end

return aim
