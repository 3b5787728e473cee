-- A platform that goes to the stops that it is called to. docs/doors.md lists its props.
local calls = require "pieces.lifts.calls"
local deck = require "pieces.lifts.deck"
local passengers = require "pieces.lifts.passengers"
local piece = require "pieces.piece"
local stops = require "pieces.stops"
local wiring = require "pieces.wiring"

local LOOK_TICKS = 6
local LONGEST_BOARDING = 8 -- seconds, after which latecomers wait for the next trip
local SAME_PLACE = 0.01

local lift = aggro.actor("lift", {
  model = "models/pieces/lift.glb",
  fit_model = true,
  brushes = true,
  box = vec3(3, 0.25, 3),
  movement = "platform",
  passage = "lift",
  speed = 2,
  wait = 1,
  auto = true,
  event = "use",
  sounds = { start = "sounds/pieces/lift_start.wav", stop = "sounds/pieces/lift_stop.wav" },
  data = { stop = 1, direction = 1, calls = {}, busy_at = 0 },
  start = "resting",
})

---@param self aggro.Actor
---@return vec3[] # which have its home among them
local function list_stops(self)
  local rise, home = self.props.rise, self:home()
  return rise and { home, home + vec3(0, rise, 0) } or (stops.list(self))
end

---@param self aggro.Actor
---@return boolean # whether it is where it should be
local function is_at_stop(self)
  return self:distance_to(self.props.stops[self.data.stop]) < SAME_PLACE
end

---@param self aggro.Actor
function lift.on.spawned(self)
  for _, prop in ipairs({ "locked", "auto" }) do
    if self.props[prop] == 0 then self:set(prop, false) end -- as editors write it
  end
  self:set("stops", list_stops(self))
  self.data.stop = deck.nearest_stop(self, deck.top(self))
end

---@param self aggro.Actor
---@return string?, string?
function lift.on.reloaded(self)
  self:set("stops", list_stops(self))
  self.data.stop = math.min(self.data.stop, #self.props.stops)
  if self:state() == "moving" then self:move_to(self.props.stops[self.data.stop]) end
  if not is_at_stop(self) then return "moving", "its stops have changed" end
end

---Lets its passengers off, and then others on.
---@param self aggro.Actor
---@return boolean # whether that is still going on
local function exchange(self)
  local mine, now = self.state_data, aggro.world.time()
  if passengers.any(self, "leaving") then return true end
  local coming = now < (mine.last_call or math.huge) and passengers.board(self, self.data.stop)
  local busy = coming or passengers.any(self, "boarding")
  if busy then
    mine.last_call = mine.last_call or now + LONGEST_BOARDING
  elseif not passengers.any(self, "aboard") and not calls.next(self) then
    mine.last_call = nil
  end
  return busy
end

lift.states.resting = {
  enter = function(self)
    self.data.busy_at = aggro.world.time()
    passengers.hold(self)
    passengers.unload(self, self.data.stop)
  end,
  exit = passengers.release,
  update = function(self)
    passengers.update(self)
    if aggro.world.tick() % LOOK_TICKS ~= 0 then return end
    local data, props, now = self.data, self.props, aggro.world.time()
    data.calls[data.stop] = nil
    if calls.serve_player(self) or self:riders()[1] then self.state_data.used_at = now end
    if exchange(self) or now - data.busy_at < props.wait then return end
    local idle = now - (self.state_data.used_at or data.busy_at)
    if props.returns_after and props.returns_after >= 0 and idle > props.returns_after then
      calls.add(self, 1)
    end
    local next = calls.next(self)
    if not next then return end
    data.stop = next
    return "moving", "it was called"
  end,
}

---@param self aggro.Actor
---@param stop integer
local function make_for(self, stop)
  self.data.stop = stop
  self:move_to(self.props.stops[stop])
end

lift.states.moving = {
  enter = function(self)
    piece.cue(self, "start")
    passengers.hold(self)
    make_for(self, self.data.stop)
  end,
  exit = passengers.release,
  update = function(self)
    passengers.update(self)
    if not is_at_stop(self) or self:move_status() ~= "arrived" then return end
    local next = not calls.wanted(self, self.data.stop) and calls.next(self)
    if next and not self.state_data.turned_back then return make_for(self, next) end
    piece.cue(self, "stop")
    wiring.fire(self, self:riders()[1])
    return "resting"
  end,
  on = {
    stuck = function(self)
      local data = self.data
      if not self.props.stops[data.stop - data.direction] then return end
      data.direction, self.state_data.turned_back = -data.direction, true
      make_for(self, data.stop + data.direction)
    end,
  },
}

lift.on.approached = passengers.enqueue

---A walker that idles in the shaft would keep the lift from that stop for ever.
---@param self aggro.Actor
---@param event aggro.Event
function lift.on.blocked(self, event)
  local walker = event.actor
  if not (walker:alive() and walker.props.movement == "walk") then return end
  local status = walker:move_status()
  if status ~= "idle" and status ~= "arrived" then return end
  local way_out = walker:position().y < self:position().y and deck.way_out(self, walker)
  if way_out then walker:move_to(way_out) end
end

---@param self aggro.Actor
---@param event aggro.Event
function lift.on.use(self, event)
  calls.hail(self, piece.present(event.activator))
end

---@param self aggro.Actor
---@param event aggro.Event
function lift.on.go(self, event)
  if event.stop ~= nil and not self.props.stops[event.stop] then
    error(("the lift has %d stops, and no stop %s"):format(#self.props.stops, event.stop), 0)
  end
  calls.add(self, event.stop or calls.onward(self))
end

---@param self aggro.Actor
function lift.on.lock(self)
  self:set("locked", true)
end

---@param self aggro.Actor
function lift.on.unlock(self)
  self:set("locked", false)
end

return lift
