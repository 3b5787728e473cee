-- Unseen boxes that hurt or push whoever is in them. `use` turns one off, and on again.
local piece = require "pieces.piece"
local volume = require "pieces.volume"

---@param name string
---@param props aggro.Props
---@param affect fun(self: aggro.Actor, actor: aggro.Actor)
local function define(name, props, affect)
  props.tint = "#00000000"
  props.box = vec3(2, 1, 2)
  props.by = "any"
  props.touch = true
  local zone = aggro.actor(name, piece.props(props))
  volume.add(zone, {
    enter = function(self, actor, again)
      affect(self, actor)
      if not again then piece.set_off(self, actor) end
    end,
  })
  function zone.on.use(self)
    self:send(self, piece.enabled(self) and "disable" or "enable")
  end
end

define("hurt_zone", { damage = 20, repeats = 0.5, kind = "hazard" }, function(self, actor)
  actor:hurt(self.props.damage * self.props.repeats, nil, { kind = self.props.kind })
end)

local PUSH = { push = vec3(0, 10, 0), repeats = 0.1, sound = "sounds/pieces/push.wav" }

-- It brings the actor's speed that way up to its own, and leaves the rest of its motion alone.
define("push_zone", PUSH, function(self, actor)
  local speed = self.props.push:length()
  local direction = self.props.push:normalized()
  local lacking = speed - actor:own_velocity():dot(direction)
  if lacking > 0 then actor:push(direction * lacking) end
end)
