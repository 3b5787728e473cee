-- func_button: moves in by `travel` when it is touched or shot, fires, and comes out after `wait`.
local piece = require "pieces.piece"
local solid = require "quake.solid"
local volume = require "pieces.volume"

local button = solid.define("func_button", {
  travel = vec3(0, -0.1, 0),
  speed = 1.25,
  wait = 1,
  enabled = true,
  by = "player",
  touch = true,
  repeats = 0.1,
  prompt = { out = "Press" },
  start = "out",
})

---@param self aggro.Actor
---@param activator? aggro.Actor
local function press(self, activator)
  if self:state() ~= "out" then return end
  self.data.activator = activator
  self:go("going_in", "it was pressed")
end

button.states.out = {
  enter = function(self)
    if not solid.is_at(self, self:home()) then self:move_to(self:home()) end
  end,
}

button.states.going_in = {
  enter = function(self)
    self:sound("sounds/pieces/button.wav")
    self:move_to(self:home() + self.props.travel)
  end,
  update = function(self)
    if solid.is_at(self, self:home() + self.props.travel) then return "pressed" end
  end,
}

button.states.pressed = {
  enter = function(self)
    piece.set_off(self, self.data.activator)
  end,
  update = function(self)
    if self:state_time() >= self.props.wait then return "out", "its time is up" end
  end,
}

volume.add(button, { enter = press })

---@param self aggro.Actor
---@param event aggro.Event
function button.on.use(self, event)
  press(self, event.activator)
end

---@param self aggro.Actor
---@param event aggro.Event
function button.on.hurting(self, event)
  if solid.absorb(self, event) then press(self, event.source) end
end

return button
