-- A lever, which stays where it is put, and a button, which comes back.
local piece = require "pieces.piece"
local volume = require "pieces.volume"
local wiring = require "pieces.wiring"

local switch = aggro.actor(
  "switch",
  piece.props({
    model = "models/pieces/lever.glb",
    radius = 0.25,
    height = 1.2,
    blocks_sight = false,
    sound = "sounds/pieces/lever.wav",
    usable = true,
    prompt = "Pull",
    by = "player",
    touch = true, -- which only ever turns it on
    once = false,
    start = "off",
  })
)

aggro.actor("button", {
  extends = "switch",
  model = "models/pieces/button.glb",
  sound = "sounds/pieces/button.wav",
  prompt = { off = "Press" },
  returns_after = 1,
})

---@param self aggro.Actor
---@param is_on boolean
local function show(self, is_on)
  piece.pose(self, is_on and "on" or "off", self:animation() and 0.2 or 0)
  piece.show(self, "lit", is_on)
end

---@param self aggro.Actor
---@return number?
local function time_to_return(self)
  local seconds = self.props.returns_after
  return seconds and seconds >= 0 and seconds < math.huge and seconds or nil
end

---@param self aggro.Actor
---@param state "on"|"off"
---@param activator? aggro.Actor
local function throw(self, state, activator)
  if state == self:state() or self.data.spent or not piece.enabled(self) then return end
  if not piece.unlocks(self, activator) then return end
  self.data.activator = activator
  if wiring.flag(self.props.once) then
    self.data.spent = true
    self:set("usable", false)
  end
  self:go(state, "it was worked")
  piece.set_off(self, activator, state == "off" and self.props.off_event or nil)
end

switch.states.off = {
  enter = function(self)
    show(self, false)
  end,
}

switch.states.on = {
  enter = function(self)
    show(self, true)
    local seconds = not self.data.spent and time_to_return(self)
    self.state_data.timer = seconds and self:after(seconds, "spring_back") or nil
  end,
  exit = function(self)
    self:cancel(self.state_data.timer)
  end,
  on = {
    spring_back = function(self)
      local props = self.props
      if props.off_event then
        wiring.send(self, props.target, props.off_event, self.data.activator, props.delay)
      end
      return "off", "its time is up"
    end,
  },
}

---@param self aggro.Actor
---@param activator? aggro.Actor
local function work(self, activator)
  local goes_off = self:state() == "on" and not time_to_return(self)
  throw(self, goes_off and "off" or "on", activator)
end

volume.add(switch, {
  enter = function(self, actor)
    throw(self, "on", actor)
  end,
})

---@param self aggro.Actor
---@param event aggro.Event
function switch.on.use(self, event)
  work(self, event.activator)
end

---@param self aggro.Actor
---@param event aggro.Event
function switch.on.on(self, event)
  throw(self, "on", event.activator)
end

---@param self aggro.Actor
---@param event aggro.Event
function switch.on.off(self, event)
  throw(self, "off", event.activator)
end

-- With `health`, shots and blows work it, and do it no harm.
---@param self aggro.Actor
---@param event aggro.Event
function switch.on.hurting(self, event)
  event.amount = 0
  work(self, event.source)
end

return switch
