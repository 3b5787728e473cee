-- func_door_secret: goes back by `first`, pauses, and slides aside by `second`.
local cooldown = require "ai.cooldown"
local piece = require "pieces.piece"
local solid = require "quake.solid"
local wiring = require "pieces.wiring"

local door = solid.define("func_door_secret", {
  first = vec3(0, 0, 1),
  second = vec3(1, 0, 0),
  speed = 1.5625,
  wait = 5,
  damage = 2,
  blocks_nav = true,
  start = "shut",
})

local PAUSE = 1

---@param self aggro.Actor
---@param offset vec3
local function slide(self, offset)
  local place = self:home() + offset
  self:sound("sounds/pieces/door_slide.wav")
  self:move_to(place)
  while not solid.is_at(self, place) do
    self:wait_move()
  end
end

door.states.shut = {}

door.states.opening = {
  run = function(self)
    slide(self, self.props.first)
    self:wait(PAUSE)
    slide(self, self.props.first + self.props.second)
    return "open"
  end,
}

door.states.open = {
  update = function(self)
    if self:state_time() >= self.props.wait then return "closing", "its time is up" end
  end,
}

door.states.closing = {
  run = function(self)
    slide(self, self.props.first)
    self:wait(PAUSE)
    slide(self, vec3())
    self:sound("sounds/pieces/door_shut.wav")
    return "shut"
  end,
}

---@param self aggro.Actor
---@param activator? aggro.Actor
local function open(self, activator)
  if self:state() ~= "shut" then return end
  self.data.found = true
  self:go("opening", "it was found")
  wiring.fire(self, activator)
end

---@param self aggro.Actor
---@param event aggro.Event
function door.on.use(self, event)
  open(self, event.activator)
end

---@param self aggro.Actor
---@param event aggro.Event
function door.on.hurting(self, event)
  event.amount = 0
  open(self, event.source)
end

---@param self aggro.Actor
---@param event aggro.Event
function door.on.touched(self, event)
  if self.data.found or not event.actor:alive() or event.actor:team() ~= "player" then return end
  if self.props.message and cooldown.take(self, "hint", 2) then piece.tell(self.props.message) end
end

door.on.blocked = solid.crush

return door
