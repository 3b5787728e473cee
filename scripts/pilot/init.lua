-- A bot for specs, which plays a level with the base player's own controls. Each call steps the world
-- until it is done, and is an error if the player dies or it takes too long. docs/games.md has more.
local controls = require "pilot.controls"
local sword = require "pilot.sword"
local usable = require "pieces.usable"
local way = require "pilot.way"

---@alias pilot.Thing aggro.Actor|string an actor, or the name of the nearest that has it

---@class base.Pilot
---@field sim table the spec's `aggro.sim`
local Pilot = {}

local world = aggro.world

local MOST_SECONDS, ARRIVED, STOREY = 90, 0.4, 1.5
local THINK_EVERY = 3 -- ticks
local GAITS = { sneak = true, walk = true, run = true }

---@param thing pilot.Thing
---@return aggro.Actor
local function find(thing)
  if type(thing) ~= "string" then return thing end
  local player, best = assert(world.player(), "there is no player"), nil
  for _, actor in ipairs(world.named(thing)) do
    if not best or player:distance_to(actor) < player:distance_to(best) then best = actor end
  end
  return best or error(('the pilot finds no actor named "%s"'):format(thing), 3)
end

---Calls `step` before each tick, until it returns true or the level ends.
---Whoever attacks is fought, unless it is running.
---@param self base.Pilot
---@param task string
---@param gait? pilot.Gait
---@param step fun(player: aggro.Actor, route: pilot.Way): any
local function drive(self, task, gait, step)
  if gait ~= nil and not GAITS[gait] then
    error(('a gait is "sneak", "walk" or "run", not %s'):format(tostring(gait)), 3)
  end
  local player, route = assert(world.player(), "there is no player"), {}
  for _ = 1, MOST_SECONDS * aggro.tick_rate / THINK_EVERY do
    route.input = controls.released()
    if world.player() ~= player or require("game").won() then return self.sim.input(route.input) end
    if not player:alive() then break end
    local threat = gait ~= "run" and sword.threat(player)
    if threat then
      sword.step(route, player, threat)
    elseif step(player, route) then
      return self.sim.input(controls.released())
    end
    self.sim.input(route.input)
    self.sim.step(THINK_EVERY)
  end
  local why = player:alive() and "ran out of time" or "died"
  error(
    ("the pilot %s at %s in %s, trying to %s"):format(why, player:position(), world.level(), task),
    3
  )
end

---Walks there, or until that actor has been picked up.
---@param place vec3|pilot.Thing
---@param gait? pilot.Gait
function Pilot:go(place, gait)
  local actor = getmetatable(place) ~= "vec3" and find(place --[[@as pilot.Thing]]) or nil
  drive(self, "go to " .. tostring(place), gait, function(player, route)
    if actor and not actor:exists() then return true end
    local goal = actor and actor:position() or place --[[@as vec3]]
    local line = goal - player:position()
    if line:flat():length() < ARRIVED and math.abs(line.y) < STOREY then return true end
    way.step(route, player, goal, gait)
  end)
end

---Walks up to it, and presses the use key.
---@param thing pilot.Thing
---@param gait? pilot.Gait
function Pilot:use(thing, gait)
  local actor, pressed = find(thing), false
  drive(self, "use " .. tostring(thing), gait, function(player, route)
    if pressed then return true end
    pressed = usable.facing(player) == actor
    route.input.use = pressed
    if not pressed then way.step(route, player, actor:position(), gait) end
  end)
end

---Steps on to a lift that is at its level, and waits until that has taken it to another.
---@param thing pilot.Thing
---@param gait? pilot.Gait
function Pilot:ride(thing, gait)
  local lift = find(thing)
  local start = lift:position()
  drive(self, "ride " .. tostring(thing), gait, function(player, route)
    local aboard = player:platform() == lift
    if aboard and lift:state() == "resting" and lift:distance_to(start) > STOREY then
      return true
    end
    if not aboard or (start - player:position()):flat():length() > ARRIVED then
      way.step(route, player, lift:position(), gait)
    end
  end)
end

---Goes after it with the sword, until one blow has landed.
---@param thing pilot.Thing
---@param gait? pilot.Gait
function Pilot:strike(thing, gait)
  local foe = find(thing)
  local health = foe:alive() and foe:health()
  drive(self, "strike " .. tostring(thing), gait, function(player, route)
    if not foe:alive() or foe:health() < health then return true end
    sword.step(route, player, foe, gait)
  end)
end

---Stands for so many seconds, or until the function returns true.
---@param limit number|fun(): any
function Pilot:wait(limit)
  local start = world.time()
  drive(self, "wait", nil, function()
    if type(limit) == "function" then return limit() end
    return world.time() - start >= limit
  end)
end

---@param sim table `aggro.sim`, which only a spec or a sim script has
---@return base.Pilot
return function(sim)
  if not (sim and sim.step) then error("the pilot needs a spec's aggro.sim", 2) end
  return setmetatable({ sim = sim }, { __index = Pilot })
end
