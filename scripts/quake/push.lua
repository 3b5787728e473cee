-- trigger_push: gives whoever is in it the velocity `push`.
local cooldown = require "ai.cooldown"
local piece = require "pieces.piece"
local volume = require "pieces.volume"

local push = aggro.actor(
  "trigger_push",
  piece.props({
    tint = "#00000000",
    push = vec3(0, 10, 0),
    once = false,
    by = "any",
    touch = true,
    repeats = 0.01,
  })
)

local GRIP_IN_FLIGHT = 0.5
local LOOK_SECONDS = 0.1

---A character steers in the air towards its own speed, which would cut a long throw short.
---@param self aggro.Actor
---@param actor aggro.Actor
local function loosen_grip(self, actor)
  local props = actor.props
  if props.movement ~= "character" or props.acceleration <= GRIP_IN_FLIGHT then return end
  if self.props.push:flat():length() <= props.speed then return end
  self:after(LOOK_SECONDS, "in_flight", { actor = actor, acceleration = props.acceleration })
  actor:set("acceleration", GRIP_IN_FLIGHT)
end

volume.add(push, {
  enter = function(self, actor)
    if self.data.spent then return end
    self.data.spent = self.props.once or nil
    actor:push(self.props.push - actor:own_velocity())
    loosen_grip(self, actor)
    if cooldown.take(self, "wind", 1.5) then self:sound("sounds/pieces/push.wav") end
  end,
})

---@param self aggro.Actor
---@param event aggro.Event
function push.on.in_flight(self, event)
  local actor = event.actor
  if not actor:exists() then return end
  if actor:grounded() or actor:own_velocity():flat():length() <= actor.props.speed then
    actor:set("acceleration", event.acceleration)
  else
    self:after(LOOK_SECONDS, "in_flight", { actor = actor, acceleration = event.acceleration })
  end
end

return push
