-- What a fight looks like: sparks, dust and smoke. None of it changes the simulation.
--
-- Props: `debris`, the colour of what a wound knocks off; without it, a wound strikes sparks.
local effects = {}

local fx = aggro.fx
local UP, DUST = vec3(0, 1, 0), "#d8c8a8b0"

---@param self aggro.Actor
---@return vec3
local function middle(self)
  return (self:position() + self:eye()) / 2
end

---@param place vec3
function effects.sparks(place)
  fx.burst(place, { style = "spark", color = "#ffd880", count = 10, speed = 5, lifetime = 0.3 })
end

---@param place vec3 on the ground
---@param size number 1 for a body's fall
function effects.dust(place, size)
  fx.burst(place + UP * 0.1, {
    style = "smoke",
    color = DUST,
    count = math.ceil(7 * size),
    size = 0.3 * size,
    speed = 1.4 * size,
    radius = 0.4 * size,
    lifetime = 0.7,
  })
end

---@param place vec3
---@param direction vec3
---@param color string
function effects.muzzle(place, direction, color)
  local flare = { style = "glow", color = color, count = 4, size = 0.12, lifetime = 0.08 }
  flare.direction, flare.spread, flare.speed = direction, 15, 4
  fx.burst(place, flare)
  fx.light(place, { color = color, range = 4, lifetime = 0.1 })
end

---For a `hurt` handler.
---@param self aggro.Actor
---@param event? aggro.Event
function effects.wound(self, event)
  local place, color = event and event.position or middle(self), self.props.debris
  if not color then return effects.sparks(place) end
  fx.burst(place, { style = "chip", color = color, count = 7, size = 0.05, lifetime = 0.6 })
end

---@param self aggro.Actor
function effects.fall(self)
  effects.wound(self)
  effects.dust(self:position(), 1.2)
end

---For one that leaves no corpse.
---@param self aggro.Actor
function effects.vanish(self)
  local place, color, size = middle(self), self.props.debris, self.props.height
  local spread = { count = 14, color = color, radius = size / 3, lifetime = 1.1 }
  spread.style, spread.size, spread.speed = "smoke", size / 5, size / 2
  fx.burst(place, spread)
  spread.style, spread.size, spread.speed, spread.gravity = "chip", 0.07, 2, 2.5
  fx.burst(place, spread)
end

---@param self aggro.Actor
function effects.explode(self)
  local place = middle(self)
  local fire = { style = "glow", color = "#ffd860", end_color = "#ff3c1e", size = 0.4, count = 14 }
  fx.burst(place, fire)
  fx.burst(place, { style = "smoke", color = "#403c44c0", size = 0.4, speed = 1, lifetime = 1.4 })
  fx.burst(place, { style = "chip", color = "#ee7a2c", speed = 6, lifetime = 1 })
  fx.light(place, { color = "#ff9040", brightness = 2, range = 7, lifetime = 0.4 })
  fx.decal(self:position(), UP, { style = "scorch", size = 1.6 })
end

---Motes that rise from a prize or a gate.
---@param place vec3
---@param color string
---@param count integer
function effects.motes(place, color, count)
  local motes = { style = "glow", color = color, count = count, size = 0.06, lifetime = 1.2 }
  motes.radius, motes.speed, motes.gravity = 0.5, count / 15, -0.8
  fx.burst(place, motes)
end

return effects
