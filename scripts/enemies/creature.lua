-- A beast that guards its home. This is all of its behaviour: troll.lua and scorpion.lua are data.
local body = require "parts.body"
local chase = require "ai.chase"
local compose = require "ai.compose"
local cue = require "ai.cue"
local gaze = require "parts.gaze"
local investigate = require "ai.investigate"
local leash = require "ai.leash"
local melee = require "ai.melee"
local target = require "ai.target"
local wander = require "ai.wander"

local creature = aggro.enemy("creature", {
  health = 100,
  radius = 0.6,
  speed = 1.5,
  chase_speed = 4.5,
  patrol_radius = 8,
  rest = { 1, 3 },
  sight_range = 20,
  sight_fov = 120,
  hearing_range = 20,
  leash_factor = 1.5,
  leash_from = "self",
  patience = 5,
  warning_time = 1,
  alert_radius = 15,
  reach = 2.2, -- no more than the player's sword can answer
  arc = 90,
  attacks = { { damage = 10 } },
  celebrate_radius = 15,
  celebrate_time = 4,
  sound_range = 10,
  start = "patrol",
})

---@param self aggro.Actor
---@return string
local function after_the_fight(self)
  return target.get(self) and "go_home" or "celebrate"
end

local lookout = target.lookout({ found = "warn", accept = leash.allows })
local listen = investigate.listen({ heard = "investigate" })
local engaged =
  compose.state(target.keep({ lost = after_the_fight }), leash.watch({ broken = "go_home" }))

local states = creature.states
states.patrol = compose.state(lookout, listen, wander.state())
states.investigate = compose.state(lookout, investigate.state({ done = "go_home" }))
states.go_home = compose.state(lookout, listen, leash.go_home({ done = "patrol" }))

states.warn = compose.state(engaged, {
  enter = function(self)
    self:stop()
    self:face(target.get(self))
    self:emit("aggro", { target = target.get(self) }, self.props.alert_radius)
    cue.once(self, "warning")
  end,
  run = function(self)
    self:wait(self.props.warning_time)
    return "charge", "gave its warning"
  end,
})

states.charge = compose.state(engaged, chase.state({ reached = "attack" }))
states.attack = compose.state(engaged, melee.state({ done = "charge" }))

states.celebrate = {
  run = function(self)
    self:stop()
    self:face(nil)
    cue.loop(self, "celebrate")
    cue.sound(self, self.props.sounds and self.props.sounds.celebrate)
    self:wait(self.props.celebrate_time)
    return "go_home", "has celebrated"
  end,
  on = { hurt = lookout.on.hurt },
}

states.dead = compose.state({ enter = body.drop_weapons }, body.corpse())

creature.on.spawned = body.take_weapons
creature.on.hurt = body.flinch
creature.on.died = body.take_blow
creature.on.marker = body.mark
creature.on.seen = gaze.follow
creature.on.lost = gaze.follow

---@param self aggro.Actor
---@param event aggro.Event
function creature.on.player_died(self, event)
  local player = event.sender
  if player and player:exists() and self:distance_to(player) <= self.props.celebrate_radius then
    return "celebrate", "the player is dead"
  end
end
