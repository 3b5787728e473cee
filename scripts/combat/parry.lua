-- A short guard. A blow that meets it does nothing, and its attacker gets the event `parried`. A shot
-- that meets it flies back at whoever fired it. Afterwards the actor is open for a moment.
--
-- Props: `parry_time` (0.5), for which the guard is up; `parry_recovery` (0.3); `parry_arc` (120);
-- `parry_interval` (3), the least time between two; `parry_range` (4), within which it answers an
-- attack. Role: "parry".
local compose = require "ai.compose"
local cooldown = require "ai.cooldown"
local cue = require "ai.cue"
local effects = require "parts.effects"
local settings = require "ai.settings"
local target = require "ai.target"

local parry = {}

local setting = settings.reader({
  parry_time = 0.5,
  parry_recovery = 0.3,
  parry_arc = 120,
  parry_interval = 3,
  parry_range = 4,
})

local SHOT_RANGE = 15 -- metres within which it looks for shots
local GUARD = 0.4 -- metres in front of its body
local FORESIGHT = 0.25 -- seconds

---@param actor aggro.Actor
---@return vec3
local function middle(actor)
  return actor:position() + vec3(0, actor.props.height / 2, 0)
end

---@param self aggro.Actor
---@param place aggro.Place
---@return boolean
local function in_front(self, place)
  return self:angle_to(place) <= setting(self, "parry_arc") / 2
end

---@param self aggro.Actor
---@param shot aggro.Projectile
---@param seconds number
---@return boolean # whether it is another team's, and will come at its guard within that time
local function threatens(self, shot, seconds)
  local source, position, velocity =
    shot:source(), assert(shot:position()), (assert(shot:velocity()))
  if source and source:exists() and source:team() == self:team() then return false end
  local offset, props = middle(self) - position, self.props
  local closing = offset:dot(velocity)
  if closing <= 0 or not in_front(self, middle(self) - velocity) then return false end
  local miss = offset - velocity * math.min(closing / velocity:dot(velocity), seconds)
  return miss:flat():length() <= props.radius + GUARD
    and math.abs(miss.y) <= props.height / 2 + GUARD
end

---The shots that will reach its guard within that time, with nothing solid in the way.
---@param self aggro.Actor
---@param seconds number
---@return aggro.Projectile[]
function parry.incoming(self, seconds)
  local shots = {}
  for _, shot in ipairs(aggro.physics.projectiles({ near = self, radius = SHOT_RANGE })) do
    if threatens(self, shot, seconds) and self:can_strike((assert(shot:position()))) then
      table.insert(shots, shot)
    end
  end
  return shots
end

---Makes a shot its own, and sends it at whoever fired it, or back the way that it came.
---@param self aggro.Actor
---@param shot aggro.Projectile
function parry.deflect(self, shot)
  local position, velocity, source = shot:position(), shot:velocity(), shot:source()
  if not (position and velocity) then return end
  local back = source and source:alive() and (middle(source) - position):normalized()
  shot:set_velocity(back and back * velocity:length() or -velocity)
  shot:set_homing(nil)
  shot:set_source(self)
  effects.sparks(position)
end

---Raises its guard for `parry_time`, whatever state it is in.
---@param self aggro.Actor
---@return boolean # false if it parried less than `parry_interval` ago
function parry.raise(self)
  if not cooldown.take(self, "parry", setting(self, "parry_interval")) then return false end
  cooldown.start(self, "parrying", setting(self, "parry_time"))
  return true
end

---A part that does the parrying, whenever its guard is up.
---@type aggro.State
parry.guard = {
  update = function(self, dt)
    if cooldown.ready(self, "parrying") then return end
    for _, shot in ipairs(parry.incoming(self, dt)) do
      parry.deflect(self, shot)
    end
  end,
  on = {
    hurting = function(self, event)
      local source, is_blow = event.source, event.blow or event.kind == "melee"
      if cooldown.ready(self, "parrying") or not is_blow or event.unblockable then return end
      if not (source and source:exists() and in_front(self, source)) then return end
      event.amount = 0
      effects.sparks(event.position or middle(self) + self:forward() * self.props.radius)
      self:send(source, "parried", { source = self, poise = math.huge })
    end,
  },
}

---Stands and parries, and goes to `done` when it has recovered.
---@param options { done: ai.Next }
---@return aggro.State
function parry.state(options)
  settings.check("parry.state", options, "done!")
  return compose.state(parry.guard, {
    enter = function(self)
      cooldown.start(self, "parry", 0) -- whoever sent it here has decided
      parry.raise(self)
      self:stop()
      self:face(target.get(self))
      cue.once(self, "parry")
      self.state_data.parry_ends = aggro.world.time() + setting(self, "parry_time")
    end,
    update = function(self)
      local ends = (self.state_data.parry_ends or 0) + setting(self, "parry_recovery")
      if aggro.world.time() >= ends then return compose.go(self, options.done, "parried") end
    end,
    exit = function(self)
      cooldown.start(self, "parrying", 0)
      self:face(nil)
    end,
    on = { hurt = target.note },
  })
end

---A part that goes to `threatened` when a foe in front of it starts an attack, or a shot is coming.
---@param options { threatened: ai.Next }
---@return aggro.State
function parry.watch(options)
  settings.check("parry.watch", options, "threatened!")
  ---@param self aggro.Actor
  ---@param event aggro.Event
  local function answer(self, event)
    local foe = event.sender
    if not (cooldown.ready(self, "parry") and foe and target.hostile(self, foe)) then return end
    if self:distance_to(foe) > setting(self, "parry_range") or not in_front(self, foe) then
      return
    end
    target.set(self, foe)
    return compose.go(self, options.threatened, "saw a blow coming")
  end
  return {
    update = function(self)
      if not (cooldown.ready(self, "parry") and parry.incoming(self, FORESIGHT)[1]) then return end
      return compose.go(self, options.threatened, "saw a shot coming")
    end,
    on = { player_attacking = answer, attack_started = answer },
  }
end

return parry
