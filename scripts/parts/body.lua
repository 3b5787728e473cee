-- What the base game's fighters have in common besides their minds: weapons, flinching and dying.
--
-- Props: `weapons`, models by socket; `flinch_layer`, the node on which the "hit" clip plays; and
-- `corpse_time` (20), the seconds after which the dead, and what they dropped, are removed.
local cue = require "ai.cue"
local effects = require "parts.effects"
local roles = require "ai.roles"

local body = {}

local CORPSE_TIME = 20
local WEAPON_RADIUS = 0.5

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
        scale = self.props.scale,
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

---The `update` of a `dead` state.
---@param self aggro.Actor
function body.decay(self)
  if self:state_time() >= (self.props.corpse_time or CORPSE_TIME) then self:remove() end
end

---A `dead` state.
---@return aggro.State
function body.corpse()
  return {
    enter = function(self)
      self:stop()
      self:face(nil)
      self:set("solid", false)
      cue.once(self, "death")
      effects.fall(self)
    end,
    update = body.decay,
  }
end

return body
