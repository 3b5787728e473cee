-- Getting out of the way of an attack: back if there is room, or else aside, or else behind a guard.
--
-- Props: `wariness` (20), how many of its own radii away an attack still matters; `reaction` (0.1),
-- the seconds before it moves; `backoff_factor` (2.5); `dodge_distance` (2); `evade_speed` (its
-- `speed`); `block_time` (0.7), `block_arc` (120) and `block_factor` (0), the share of damage that
-- gets through.
local compose = require "ai.compose"
local cue = require "ai.cue"
local settings = require "ai.settings"
local target = require "ai.target"

local evade = {}

local setting = settings.reader({
  wariness = 20,
  reaction = 0.1,
  backoff_factor = 2.5,
  dodge_distance = 2,
  block_time = 0.7,
  block_arc = 120,
  block_factor = 0,
})

local LEAST_ROOM, CLOSE_ENOUGH, ROUNDING = 1, 0.3, 1e-6

---@param self aggro.Actor
---@param goal vec3
---@return vec3? # the goal, or as far towards it as it can walk straight, unless that is too little
local function room_towards(self, goal)
  local wall = aggro.nav.raycast(self, goal, settings.size(self))
  if not wall then return goal end
  return wall.distance >= LEAST_ROOM and wall.position or nil
end

---@param self aggro.Actor
---@param threat vec3
---@param factor number how many times its present distance it wants to be
---@return vec3?
function evade.behind(self, threat, factor)
  return room_towards(self, threat + (self:position() - threat) * vec3(factor, 1, factor))
end

---@param self aggro.Actor
---@param threat vec3
---@param distance number
---@return vec3?
function evade.beside(self, threat, distance)
  local side = (self:position() - threat):flat():normalized():rotated(90) * distance
  return room_towards(self, self:position() + side) or room_towards(self, self:position() - side)
end

---Makes a handler for an event whose sender attacks, such as `player_attacking`. If that is near,
---it takes the sender as its target and goes to the first of these states that it has room for.
---@param options { backoff?: ai.Next, dodge?: ai.Next, block?: ai.Next }
---@return aggro.Handler
function evade.handler(options)
  settings.check("evade.handler", options, "backoff dodge block")
  return function(self, event)
    local attacker, data = event.sender, self.data
    if not (attacker and attacker:alive()) then return end
    if self:distance_to(attacker) > setting(self, "wariness") * self.props.radius then return end
    local threat = attacker:position()
    target.set(self, attacker)
    data.refuge = options.backoff and evade.behind(self, threat, setting(self, "backoff_factor"))
    if data.refuge then return compose.go(self, options.backoff, "was attacked") end
    data.refuge = options.dodge and evade.beside(self, threat, setting(self, "dodge_distance"))
    if data.refuge then return compose.go(self, options.dodge, "no room behind") end
    return compose.go(self, options.block, "no room at all")
  end
end

---@param self aggro.Actor
local function brace(self)
  self:stop()
  self:face(target.get(self))
  self.state_data.evade = { since = aggro.world.time() }
end

---@param self aggro.Actor
---@return number seconds
local function braced_for(self)
  if not self.state_data.evade then brace(self) end
  return aggro.world.time() - self.state_data.evade.since + ROUNDING
end

---@param self aggro.Actor
local function relax(self)
  self:stop()
  self:face(nil)
end

---@param role string
---@param options { done: ai.Next, evade_speed?: ai.Number }
---@return aggro.State
local function run_to_refuge(role, options)
  return {
    enter = brace,
    update = function(self)
      if braced_for(self) < setting(self, "reaction") then return end
      if not self.state_data.evade.moving then
        self.state_data.evade.moving = true
        local speed = setting(self, "evade_speed", options)
        self:move_to(self.data.refuge or self:position(), { speed = speed, within = CLOSE_ENOUGH })
      elseif self:move_status() ~= "moving" then
        return compose.go(self, options.done, "got clear")
      end
      cue.loop(self, role, "run")
    end,
    exit = relax,
    on = {},
  }
end

---Stops, and then runs back to the place that `evade.handler` found, still facing the attacker.
---@param options { done: ai.Next, evade_speed?: ai.Number }
---@return aggro.State
function evade.backoff(options)
  return run_to_refuge("backoff", settings.check("evade.backoff", options, "done! evade_speed"))
end

---The same, to the side.
---@param options { done: ai.Next, evade_speed?: ai.Number }
---@return aggro.State
function evade.dodge(options)
  return run_to_refuge("dodge", settings.check("evade.dodge", options, "done! evade_speed"))
end

---Stands, and turns away what comes from in front.
---@param options { done: ai.Next, block_time?: ai.Number }
---@return aggro.State
function evade.block(options)
  settings.check("evade.block", options, "done! block_time")
  return {
    enter = function(self)
      brace(self)
      cue.once(self, "block")
    end,
    update = function(self)
      if braced_for(self) < setting(self, "block_time", options) then return end
      return compose.go(self, options.done, "lowered its guard")
    end,
    exit = relax,
    on = {
      hurting = function(self, event)
        local source = event.source
        if
          source
          and source:exists()
          and not event.unblockable
          and self:angle_to(source) <= setting(self, "block_arc") / 2
        then
          event.amount = event.amount * setting(self, "block_factor")
        end
      end,
    },
  }
end

return evade
