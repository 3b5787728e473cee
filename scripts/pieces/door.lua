-- A door that slides or swings. docs/doors.md lists its props.
local leaf = require "pieces.doors.leaf"
local latch = require "pieces.latch"
local piece = require "pieces.piece"
local wiring = require "pieces.wiring"

local SLIDING_MODEL = "models/pieces/door.glb"
local LOOK_TICKS = 6
local REFUSAL_SECONDS = 3 -- between an `auto` door's complaints of its lock

local door = aggro.actor("door", {
  model = SLIDING_MODEL,
  fit_model = true,
  brushes = true,
  box = vec3(1.4, 2.4, 0.15),
  movement = "platform",
  passage = "door",
  blocks_nav = true,
  open_time = 0.8,
  swing = 90,
  auto = false,
  keeps_key = true,
  usable = true,
  prompt = { shut = "Open", closing = "Open", open = "Close" },
  event = "use",
  sounds = {
    slide = "sounds/pieces/door_slide.wav",
    swing = "sounds/pieces/door_creak.wav",
    shut = "sounds/pieces/door_shut.wav",
    locked = "sounds/pieces/door_locked.wav",
    unlock = "sounds/pieces/door_unlock.wav",
    broken = "sounds/pieces/door_break.wav",
  },
  start = "shut",
})

---@param self aggro.Actor
---@param prop string
---@param value boolean
local function keep(self, prop, value)
  if self.props[prop] ~= value then self:set(prop, value) end
end

---@return boolean
local function is_time_to_look()
  return aggro.world.tick() % LOOK_TICKS == 0
end

---@param self aggro.Actor
---@param open boolean
local function set_out(self, open)
  leaf.move(self, open)
  piece.cue(self, leaf.is_hinged(self) and "swing" or "slide")
end

door.states.shut = {
  enter = function(self)
    self.data.told_to_shut = nil
    keep(self, "solid", true)
    keep(self, "blocks_nav", true)
  end,
  update = function(self)
    if not self.props.auto or not is_time_to_look() then return end
    local caller, now = latch.caller(self), aggro.world.time()
    if not caller then self.state_data.next_try = nil end
    if not caller or now < (self.state_data.next_try or 0) then return end
    self.state_data.next_try = now + REFUSAL_SECONDS
    latch.open(self, caller)
  end,
}

door.states.opening = {
  enter = function(self)
    if not (self.data.travel or self.data.swing) then leaf.aim(self) end
    set_out(self, true)
  end,
  update = function(self)
    if self:move_status() == "arrived" then return "open" end
    if latch.is_due(self) and not latch.is_obstructed(self) then return "closing" end
  end,
  on = {
    -- Rather than jam, it passes through one who has no room to give way.
    blocked = function(self)
      self.data.ghostly = true
      keep(self, "solid", false)
    end,
  },
}

door.states.open = {
  enter = function(self)
    local solid = self.props.solid_when_open
    if solid == nil then solid = leaf.is_hinged(self) end
    keep(self, "solid", wiring.flag(solid) and not self.data.ghostly)
    keep(self, "blocks_nav", false)
    self.data.ghostly = nil
  end,
  update = function(self)
    if not is_time_to_look() then return end
    if latch.caller(self) then latch.hold(self) end
    if latch.is_due(self) and not latch.is_obstructed(self) then return "closing" end
  end,
}

door.states.closing = {
  enter = function(self)
    keep(self, "solid", true)
    set_out(self, false)
  end,
  update = function(self)
    if latch.is_obstructed(self) or latch.caller(self) then
      return "opening", "somebody is in the way"
    end
    if self:move_status() ~= "arrived" then return end
    piece.cue(self, "shut")
    return "shut"
  end,
  exit = latch.hold,
  on = {
    blocked = function()
      return "opening", "somebody is in the way"
    end,
  },
}

---@param self aggro.Actor
function door.on.spawned(self)
  local props = self.props
  if props.hinge and not leaf.is_hinged(self) then
    error(('a door\'s hinge must be "left" or "right", not %s'):format(props.hinge), 0)
  end
  if props.slide and getmetatable(props.slide) ~= "vec3" then
    error(("a door's slide must be a vec3, not %s"):format(props.slide), 0)
  end
  if props.key and props.locked == nil then self:set("locked", true) end
  if leaf.is_hinged(self) and props.model == SLIDING_MODEL then
    self:set("model", "models/pieces/door_hinged.glb")
    if props.hinge == "right" then
      self:set("model_yaw", props.box.x >= props.box.z and 180 or 90)
    end
  end
end

---@param self aggro.Actor
---@param event aggro.Event
function door.on.open(self, event)
  latch.open(self, event.activator)
end

door.on.close = latch.close

---@param self aggro.Actor
---@param event aggro.Event
function door.on.use(self, event)
  if latch.is_open(self) and not self.data.told_to_shut then return latch.close(self) end
  latch.open(self, event.activator)
end

---@param self aggro.Actor
function door.on.lock(self)
  latch.lock(self, true)
end

---@param self aggro.Actor
function door.on.unlock(self)
  latch.lock(self, false)
end

---@param self aggro.Actor
---@param event aggro.Event
function door.on.approached(self, event)
  if latch.is_open(self) then return latch.hold(self) end
  if wiring.flag(self.props.usable) then latch.open(self, event.actor) end
end

---@param self aggro.Actor
---@param event aggro.Event
function door.on.died(self, event)
  local box = self.props.box --[[@as vec3]]
  local middle = self:position() + vec3(0, box.y / 2, 0)
  piece.cue(self, "broken")
  aggro.fx.burst(middle, { style = "chip", count = 40, color = "#7a6248", radius = box.y / 2 })
  if self:state() == "shut" then piece.set_off(self, piece.present(event.source)) end
end

return door
