local calls = require "calls"
local world = aggro.world

aggro.enemy("plain", { health = 50, model = "base:models/knight.glb", start = "s" }).states.s = {}

local function round(self)
  for _, actor in ipairs(world.actors()) do
    if actor:id() > 2 and actor:state_time() > 0.2 then actor:remove() end
  end
  local actors = {}
  for i, movement in ipairs({ "walk", "fly", "character", "body", "none" }) do
    actors[i] = world.spawn("plain", vec3(i, 0, 0), { movement = movement })
  end
  self.data.removed = world.spawn("plain", vec3())
  self.data.removed:remove()
  calls.round("simulation", self.props, actors, self.data.removed)
end

aggro.actor("caller", { start = "s", movement = "none", solid = false }).states.s = {
  update = function(self)
    pcall(round, self)
  end,
}
