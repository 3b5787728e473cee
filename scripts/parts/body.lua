-- What the base game's fighters have in common besides their minds: weapons, flinching and dying.
--
-- Props: `weapons`, models by socket; `flinch_layer`, the node on which the "hit" clip plays;
-- `limp_after` (0.25), the seconds of its death after which it is a ragdoll, or false for never;
-- and `corpse_time` (20), the seconds after which the dead, and what they dropped, are removed.
local cue = require "ai.cue"
local effects = require "parts.effects"
local roles = require "ai.roles"

local body = {}

local CORPSE_TIME = 20
local LIMP_AFTER = 0.25
local STALE_BLOW = 0.5 -- seconds after which a killing blow would look like a second one
local WEAPON_RADIUS = 0.5
local SMALLEST_WEAPON = 1e-3 -- a clip may scale a hand to nothing

---@param self aggro.Actor
function body.take_weapons(self)
  for socket, model in pairs(self.props.weapons or {}) do
    if cue.has(self, "socket", socket) then self:attach(model, socket) end
  end
end

---@param self aggro.Actor
---@param hand vec3 which may be through a wall
---@return vec3 # as near it as a weapon can be let go
local function clear_of_walls(self, hand)
  local middle = (self:position() + self:eye()) / 2
  local options = { actors = "obstacles", ignore = self, radius = WEAPON_RADIUS }
  local wall = aggro.physics.raycast(middle, hand, options)
  return wall and middle + (hand - middle):normalized() * wall.distance or hand
end

---Each falls as a loose prop.
---@param self aggro.Actor
function body.drop_weapons(self)
  for socket, model in pairs(self.props.weapons or {}) do
    if self:has_socket(socket) then
      aggro.world.spawn("dropped", clear_of_walls(self, self:socket(socket)), {
        model = model,
        scale = math.max(self:socket_scale(socket), SMALLEST_WEAPON),
        yaw = self:forward():yaw(),
        corpse_time = self.props.corpse_time,
      })
      self:attach(nil, socket)
    end
  end
end

---A `hurt` handler. The clip plays on a layer, so the legs go on with what they were doing.
---@param self aggro.Actor
---@param event? aggro.Event
function body.flinch(self, event)
  local props = self.props
  effects.wound(self, event)
  cue.sound(self, props.sounds and props.sounds.hurt)
  -- A flinch would hide the wind-up of a blow that still lands.
  local clip = roles.clip(self, "hit")
  if not clip or self.state_data.blow then return end
  if not cue.has(self, "clip", clip) then return end
  if props.flinch_layer and not cue.has(self, "socket", props.flinch_layer) then return end
  self:play(clip, { loop = false, restart = true, layer = props.flinch_layer })
end

---A `died` handler for one that has no `dead` state, and so is removed.
---@param self aggro.Actor
function body.vanish(self)
  cue.once(self, "death")
  effects.vanish(self)
end

---A `marker` handler. It plays the sound of the marker's name, and a heavy "stomp" raises dust.
---@param self aggro.Actor
---@param event aggro.Event
function body.mark(self, event)
  local sounds = self.props.sounds
  cue.sound(self, sounds and sounds[event.marker])
  if event.marker == "stomp" then effects.dust(self:position(), 0.6) end
end

---A `died` handler. The ragdoll will fall away from the killer, and harder for a heavier blow.
---@param self aggro.Actor
---@param event aggro.Event
function body.take_blow(self, event)
  local source = event.source
  if not (source and source:exists()) then return end
  local away = self:position() - source:position()
  self.data.killing_blow = {
    velocity = vec3(away.x, 0, away.z):normalized() * math.min(0.8 + event.amount / 50, 2),
    position = event.position or self:eye(),
  }
end

---For the `update` of a `dead` state. The death clip begins the fall, and the ragdoll ends it.
---@param self aggro.Actor
function body.collapse(self)
  if self.state_data.collapsed then return end
  local props = self.props
  local after = props.limp_after
  if self:state_time() < (type(after) == "number" and after or LIMP_AFTER) then return end
  self.state_data.collapsed = true
  if after == false or not props.model then return end
  local blow = self:state_time() < STALE_BLOW and self.data.killing_blow or nil
  self:ragdoll(true, {
    impulse = blow and blow.velocity * props.mass,
    position = blow and blow.position,
  })
end

---For the `update` of a `dead` state.
---@param self aggro.Actor
function body.decay(self)
  if self:state_time() >= (self.props.corpse_time or CORPSE_TIME) then self:remove() end
end

---A `dead` state.
---@return aggro.State
function body.corpse()
  ---@param self aggro.Actor
  local function update(self)
    body.collapse(self)
    body.decay(self)
    if not (self:exists() and self.state_data.collapsed) then return end
    return self:doze(
      update,
      { seconds = (self.props.corpse_time or CORPSE_TIME) - self:state_time() }
    )
  end
  return {
    enter = function(self)
      self:stop()
      self:face(nil)
      self:set("solid", false)
      cue.once(self, "death")
      effects.fall(self)
    end,
    update = update,
  }
end

return body
