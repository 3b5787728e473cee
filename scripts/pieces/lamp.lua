-- Lights that can be switched: `lamp` stands on the floor, `lantern` hangs or sits where it is put,
-- and `light` is only the light. docs/light.md describes them.
local wiring = require "pieces.wiring"

local GLASS_NOISE = 14 -- metres

local light = aggro.actor("light", {
  movement = "none",
  solid = false,
  radius = 0.1,
  height = 0.2,
  tint = "#ffffff00",
  light = { offset = vec3(0, 0, 0) },
  bulb = vec3(0, 0, 0),
  lit = true,
  notice_range = 0,
  start = "lit",
})

---@param self aggro.Actor
---@param shown boolean
local function show_flame(self, shown)
  local flame = self.props.flame
  if flame and self:has_socket(flame) then self:show(flame, shown) end
end

---Lays the flat props that an editor can write over its `light`.
---@param self aggro.Actor
local function adjust(self)
  local props = self.props
  local base = props.light or {}
  if base.offset and not (props.range or props.strength or props.color) then return end
  self:set("light", {
    range = props.range or base.range,
    strength = props.strength or base.strength,
    color = props.color or base.color,
    offset = base.offset or props.bulb,
  })
end

---Only a light of its own is remembered, so that an edit to its type's still shows.
---@param self aggro.Actor
local function darken(self)
  local had = self.props.light
  self:set("light", nil)
  self.data.light = had ~= self.props.light and had or nil
  self:set("light", false)
  show_flame(self, false)
end

---@param self aggro.Actor
---@param name string
local function play(self, name)
  if self.props.model then self:sound("base:sounds/pieces/" .. name .. ".wav") end
end

---@param self aggro.Actor
---@param activator? aggro.Actor
local function put_out(self, activator)
  darken(self)
  self.data.put_out = true
  local news = {
    lamp = self,
    position = self:position(),
    broken = not self:alive(),
    activator = activator,
  }
  self:emit("lamp_out", news, self.props.notice_range)
  wiring.fire(self, activator)
end

light.states.lit = {}
light.states.out = {}
light.states.dead = {}

function light.on.spawned(self)
  if self.props.light then adjust(self) end
  if wiring.flag(self.props.lit) and self.props.light then return end
  darken(self)
  return "out"
end

function light.on.on(self, event)
  if self.props.light or not self:alive() then return end
  self:set("light", self.data.light)
  adjust(self)
  show_flame(self, true)
  self.data.light = nil
  self.data.put_out = nil
  play(self, "lamp_on")
  wiring.fire(self, event.activator)
  return "lit"
end

function light.on.off(self, event)
  if not self.props.light then return end
  play(self, "lamp_off")
  put_out(self, event.activator)
  return "out"
end

function light.on.use(self, event)
  return light.on[self.props.light and "off" or "on"](self, event)
end

function light.on.died(self, event)
  local bulb = self:position() + self.props.bulb
  play(self, "lamp_break")
  aggro.fx.burst(bulb, { color = "#ffd9a0", count = 14 })
  aggro.world.noise(bulb, GLASS_NOISE, self, { kind = "glass" })
  if self.props.light then put_out(self, event.source) end
end

aggro.actor("lamp", {
  extends = "light",
  model = "models/pieces/lamp.glb",
  flame = "lit",
  tint = "#ffffff",
  tags = { "lamp" },
  solid = true,
  blocks_sight = false,
  radius = 0.2,
  height = 1.9,
  health = 1,
  bulb = vec3(0, 1.65, 0),
  light = { range = 8, strength = 1.3, color = "#ffd9a0", offset = vec3(0, 1.65, 0) },
  notice_range = 12,
  usable = true,
  prompt = { lit = "Put out", out = "Light" },
})

aggro.actor("lantern", {
  extends = "lamp",
  model = "models/pieces/lantern.glb",
  solid = false,
  height = 0.45,
  bulb = vec3(0, 0.2, 0),
  light = { range = 8, strength = 1.3, color = "#ffd9a0", offset = vec3(0, 0.2, 0) },
})
