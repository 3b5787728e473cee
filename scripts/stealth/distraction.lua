-- Throwing a stone, to make a noise of kind "distraction" where it lands.
--
-- Props of the thrower: `throw_speed` (13); `throw_noise` (10), the noise's radius;
-- `throw_interval` (1.5); `throw_item`, which each throw uses up if it is given.
local cooldown = require "ai.cooldown"
local inventory = require "pieces.inventory"
local settings = require "ai.settings"

local distraction = {}

local setting = settings.reader({ throw_speed = 13, throw_noise = 10, throw_interval = 1.5 })

local GRAVITY = vec3(0, -9.81, 0)
local LOFT = 12 -- degrees above the aim, so that it lands about where the thrower looks
local LONGEST_FLIGHT, LIES_FOR, LONGEST_DROP = 10, 5, 50

local stone = aggro.actor("stone", {
  movement = "none",
  solid = false,
  radius = 0.06,
  height = 0.12,
  tint = "#d8d2c4",
  sound = "sounds/pieces/button.wav",
  start = "flying",
})

stone.states.flying = {
  update = function(self, dt)
    local data, from = self.data, self:position()
    local thrower = data.thrower:exists() and data.thrower or nil
    data.velocity = data.velocity + GRAVITY * dt
    local to = from + data.velocity * dt
    local hit = aggro.physics.raycast(from, to, { ignore = thrower })
    if not hit then
      self:teleport(to)
      if self:state_time() > LONGEST_FLIGHT then self:remove() end
      return
    end
    local clear = hit.position + hit.normal * self.props.radius
    local down = clear - vec3(0, LONGEST_DROP, 0)
    local floor = aggro.physics.raycast(clear, down, { actors = "obstacles" })
    self:teleport(floor and floor.position or clear)
    self:sound(self.props.sound)
    aggro.fx.burst(clear, { color = self.props.tint, count = 6 })
    aggro.world.noise(self, data.radius, thrower, { kind = "distraction" })
    return "lying", "has landed"
  end,
}

stone.states.lying = {
  update = function(self)
    if self:state_time() > LIES_FOR then self:remove() end
  end,
}

---Throws one from the eye, unless it has just done so or has no `throw_item` left.
---@param self aggro.Actor
---@param direction vec3
---@return aggro.Actor? stone
---@return string? reason
function distraction.throw(self, direction)
  local item = self.props.throw_item
  if not cooldown.ready(self, "throw") then return nil, "too soon" end
  if item and not inventory.take(self, item) then return nil, "nothing to throw" end
  cooldown.start(self, "throw", setting(self, "throw_interval"))
  return aggro.world.spawn("base:stone", self:eye(), {
    data = {
      thrower = self,
      velocity = direction:normalized() * setting(self, "throw_speed"),
      radius = setting(self, "throw_noise"),
    },
  })
end

---A part for a player's state: the action `throw`, on G, throws where the player aims.
---@return aggro.State
function distraction.on_key()
  aggro.input.action("throw", { "g", "pad rightshoulder" })
  aggro.input.action("aim_pitch")
  return {
    update = function(self)
      if not aggro.input.pressed("throw") then return end
      local pitch = math.rad(math.min(aggro.input.axis("aim_pitch") + LOFT, 90))
      distraction.throw(self, self:forward() * math.cos(pitch) + vec3(0, math.sin(pitch), 0))
    end,
  }
end

return distraction
