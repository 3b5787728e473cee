-- What a weapon passes through. It follows the pose between ticks, so a swing cuts its real arc
-- however fast it is, and no victim is too thin. `combat.swing` makes attacks out of it.
local sweep = {}

local RADIUS = 0.08
local STRAIGHT = 0.25 -- metres: a stretch of the arc that is no longer counts as a line
local MOST_HALVINGS = 5 -- of a tick
local MOST_RAYS = 32 -- in one stretch
local MOST_KEPT = 128 -- poses, for the inspector
local TELEPORT = 3 -- metres in a tick

---@class combat.Blade
---@field from string A socket. Alone, it is a fist or a jaw.
---@field to? string|vec3 The far end: a socket, or an offset along the axes of `from`.
---@field radius? number Half its thickness: 0.08.

---@alias combat.Edge { from: vec3, to: vec3 } where a blade is at one moment
---@alias combat.Hit { actor: aggro.Actor, position: vec3, zone?: string }

---@class combat.Sweep It is plain data. The inspector draws the one in `self.state_data.sweep`.
---@field blade combat.Blade
---@field radius number
---@field path combat.Edge[]
---@field hits combat.Hit[]
---@field spared aggro.Actor[] The attacker, and whoever it has hit or will not.
---@field friendly_fire? boolean
---@field position vec3 The attacker's, at the last step.
---@field yaw number

---@param self aggro.Actor
---@param blade combat.Blade
---@param ago number seconds
---@return vec3, vec3
local function ends_of(self, blade, ago)
  local from, forward, up = self:socket_ago(blade.from, ago)
  local to = blade.to
  if type(to) == "string" then return from, (self:socket_ago(to, ago)) end
  if not to then return from, from end
  return from, from + (up:cross(forward) * to.x + up * to.y + forward * to.z) * self.props.scale
end

---The pose is the runtime's. The body's own travel and turn since the last step are added here.
---@param self aggro.Actor
---@param record combat.Sweep
---@param back number the share of a tick to go back by
---@return combat.Edge
local function edge_at(self, record, back)
  local from, to = ends_of(self, record.blade, back / aggro.tick_rate)
  local feet = self:position()
  local then_feet = feet + (record.position - feet) * back
  local turn = ((record.yaw - self:forward():yaw() + 180) % 360 - 180) * back
  return {
    from = then_feet + (from - feet):rotated(turn),
    to = then_feet + (to - feet):rotated(turn),
  }
end

---A blade may poke through a wall, so what counts is the line from the attacker to the wound.
---@param self aggro.Actor
---@param hit aggro.Hit
---@return boolean
local function is_exposed(self, hit)
  local options = { actors = "obstacles", ignore = { self, hit.actor } }
  return self:can_strike(hit.actor)
    and not aggro.physics.raycast((self:position() + self:eye()) / 2, hit.position, options)
end

---Adds all that lie along one line, up to the level or to someone behind cover.
---@param self aggro.Actor
---@param record combat.Sweep
---@param from vec3
---@param to vec3
local function cut(self, record, from, to)
  local options = { radius = record.radius, ignore = record.spared }
  while true do
    local hit = aggro.physics.raycast(from, to, options)
    local victim = hit and hit.actor
    if not (hit and victim) then return end
    if
      victim:alive()
      and victim:health()
      and (record.friendly_fire or victim:team() ~= self:team())
    then
      if not is_exposed(self, hit) then return end
      table.insert(record.hits, { actor = victim, position = hit.position, zone = hit.zone })
    end
    table.insert(record.spared, victim)
  end
end

---@param a combat.Edge
---@param b combat.Edge
---@return number
local function gap(a, b)
  return math.max((b.from - a.from):length(), (b.to - a.to):length())
end

---The rays overlap, so nothing slips between two.
---@param self aggro.Actor
---@param record combat.Sweep
---@param a combat.Edge
---@param b combat.Edge
local function cut_straight(self, record, a, b)
  if #record.path == MOST_KEPT then table.remove(record.path, 1) end
  table.insert(record.path, b)
  if not record.blade.to then return cut(self, record, a.from, b.from) end
  local rays = math.max(1, math.min(math.ceil(gap(a, b) / record.radius), MOST_RAYS))
  for i = 1, rays do
    cut(self, record, a.from + (b.from - a.from) * (i / rays), a.to + (b.to - a.to) * (i / rays))
  end
end

---Halves the time until the pieces are straight. The first halving finds a blade that went and
---came back within the tick.
---@param self aggro.Actor
---@param record combat.Sweep
---@param back number when the piece starts, as a share of a tick ago
---@param span number the share of a tick that it lasts
---@param finish combat.Edge
local function cut_arc(self, record, back, span, finish)
  local start = record.path[#record.path]
  if span < 1 and gap(start, finish) <= STRAIGHT or span <= 0.5 ^ MOST_HALVINGS then
    return cut_straight(self, record, start, finish)
  end
  cut_arc(self, record, back, span / 2, edge_at(self, record, back - span / 2))
  cut_arc(self, record, back - span / 2, span / 2, finish)
end

---Starts a sweep from where the blade is now, and keeps it in `self.state_data.sweep`.
---@param self aggro.Actor
---@param blade combat.Blade
---@param friendly_fire? boolean it hits its own team too
function sweep.start(self, blade, friendly_fire)
  local from, to = ends_of(self, blade, 0)
  self.state_data.sweep = {
    blade = blade,
    radius = blade.radius or RADIUS,
    path = { { from = from, to = to } },
    hits = {},
    spared = { self },
    friendly_fire = friendly_fire,
    position = self:position(),
    yaw = self:forward():yaw(),
  }
end

---Call it on every tick after `sweep.start`. It deals no damage.
---@param self aggro.Actor
---@return combat.Hit[] # who was met since the last tick, in order. Nobody comes twice in one sweep.
function sweep.step(self)
  local record = self.state_data.sweep ---@type combat.Sweep
  if not record then error("sweep.step: call sweep.start first, in the same state", 2) end
  local known, finish = #record.hits, edge_at(self, record, 0)
  if self:distance_to(record.position) < TELEPORT then
    cut_arc(self, record, 1, 1, finish)
  else
    record.path = { finish }
  end
  record.position, record.yaw = self:position(), self:forward():yaw()
  return table.move(record.hits, known + 1, #record.hits, 1, {})
end

return sweep
