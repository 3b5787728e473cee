-- A platform that travels along its stops by itself. docs/platforms.md lists its props.
local piece = require "pieces.piece"
local wiring = require "pieces.wiring"

local SAME_PLACE = 0.01
local ROUTES = { back = true, loop = true, once = true }

local platform = aggro.actor("platform", {
  model = "models/pieces/platform.glb",
  fit_model = true,
  brushes = true,
  box = vec3(3, 0.25, 3),
  movement = "platform",
  speed = 2,
  route = "back",
  wait = 1,
  moving = true,
  turns_back = true,
  damage = 0,
  event = "use",
  sounds = { start = "sounds/pieces/lift_start.wav", stop = "sounds/pieces/lift_stop.wav" },
  data = { direction = 1 },
  start = "stopped",
})

---It reads its stops at each one, so that it follows a change to them.
---@param self aggro.Actor
local function read_route(self)
  local data, route = self.data, self.props.route
  if not ROUTES[route] then
    error(('a platform\'s route must be "back", "loop" or "once", not %s'):format(route), 0)
  end
  local stops, home = require("pieces.stops").list(self)
  data.stops = stops
  data.stop = math.min(data.stop or home, #stops)
end

---Makes for the stop after the one that it is at.
---@param self aggro.Actor
local function choose_next(self)
  read_route(self)
  local data = self.data
  local count = #data.stops
  data.from = data.stop
  if self.props.route == "loop" then
    data.stop = data.stop % count + 1
  elseif count > 1 then
    if not data.stops[data.stop + data.direction] then data.direction = -data.direction end
    data.stop = data.stop + data.direction
  end
end

---@param self aggro.Actor
---@return string?, string?
local function set_out(self)
  read_route(self)
  local data = self.data
  if not data.stops[2] then return nil end
  if self:distance_to(data.stops[data.stop]) < SAME_PLACE then choose_next(self) end
  return "moving", "it was started"
end

---@param self aggro.Actor
---@return number # negative until it is told
local function wait_here(self)
  local props, data = self.props, self.data
  local at_end = props.route == "once" and not data.stops[data.stop + data.direction]
  if at_end or not data.stops[2] then return -1 end
  return type(props.waits) == "table" and props.waits[data.stop] or props.wait
end

---@param self aggro.Actor
---@return string?, string?
function platform.on.spawned(self)
  read_route(self)
  if wiring.flag(self.props.moving) and self.data.stops[2] then return "waiting" end
end

platform.states.stopped = {
  enter = function(self)
    self:stop()
  end,
  on = { start = set_out, use = set_out },
}

local function halt()
  return "stopped", "it was told to stop"
end

platform.states.waiting = {
  update = function(self)
    local wait = wait_here(self)
    if wait < 0 then return "stopped", "it waits to be told" end
    if self:state_time() < wait then return end
    choose_next(self)
    return "moving", "it has waited"
  end,
  on = { stop = halt, use = halt },
}

platform.states.moving = {
  enter = function(self)
    piece.cue(self, "start")
    self:move_to(self.data.stops[self.data.stop])
  end,
  exit = function(self)
    piece.cue(self, "stop")
  end,
  on = { stop = halt, use = halt },
}

---@param self aggro.Actor
---@return string?, string?
function platform.states.moving.on.arrived(self)
  if self:move_status() ~= "arrived" then return end
  wiring.fire(self, self:riders()[1])
  local wait = wait_here(self)
  if wait ~= 0 then return wait < 0 and "stopped" or "waiting", "it is at a stop" end
  choose_next(self)
  self:move_to(self.data.stops[self.data.stop])
end

---@param self aggro.Actor
function platform.states.moving.on.stuck(self)
  local data = self.data
  if not (wiring.flag(self.props.turns_back) and data.stops[data.from]) then return end
  data.stop, data.from = data.from, data.stop
  self:move_to(data.stops[data.stop])
end

---@param self aggro.Actor
---@param event aggro.Event
function platform.on.blocked(self, event)
  local blocker = piece.present(event.actor)
  if blocker and self.props.damage > 0 then
    blocker:hurt(self.props.damage, self, { kind = "crush" })
  end
end

return platform
