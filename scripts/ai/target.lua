-- Whom an actor is after, and where it believes them to be. The fighting parts of the library all
-- act on this target, which is `self.data.target`.
--
-- Props: `patience` (5), the seconds without sight after which it gives up. If it was hurt by
-- someone that it has not seen since, they count from when it could have got to where they stood.
local compose = require "ai.compose"
local grudge = require "ai.grudge"
local settings = require "ai.settings"

local target = {}

local ANYONE = { sight = true }
local ROUNDING = 1e-6

---It knows where the actor is now, seen or not, unless `position` says otherwise.
---@param self aggro.Actor
---@param actor aggro.Actor
---@param position? vec3
function target.set(self, actor, position)
  local data = self.data
  data.target, data.target_position = actor, position or actor:position()
  data.target_time = aggro.world.time()
  self:watch(actor)
  self:wake()
end

---@param self aggro.Actor
function target.clear(self)
  local data = self.data
  data.target, data.target_position, data.target_time = nil, nil, nil
  grudge.drop(self)
end

---@param self aggro.Actor
---@return aggro.Actor? # nil once it is dead
function target.get(self)
  local actor = self.data.target
  return actor and actor:alive() and actor or nil
end

---Looks, and remembers what it sees.
---@param self aggro.Actor
---@return aggro.Actor? # the target, if it is alive and in sight
function target.in_sight(self)
  local actor = self.data.target
  if not actor then return nil end
  local ago, position = self:watch(actor)
  if actor:alive() and (ago == 0 or self:can_see(actor)) then
    self.data.target_position, self.data.target_time = actor:position(), aggro.world.time()
    return actor
  end
  local time = ago and aggro.world.time() - ago
  if time and time > (self.data.target_time or -math.huge) + ROUNDING then
    self.data.target_position, self.data.target_time = position, time
  end
  return nil
end

---The `exit` of a part that dozes, so that the next state knows where the target was.
---@param self aggro.Actor
function target.remember(self)
  if self:alive() then target.in_sight(self) end
end

---@param self aggro.Actor
---@return vec3? position where it last knew the target to be
---@return number seconds_ago
function target.last_known(self)
  target.in_sight(self)
  return self.data.target_position, aggro.world.time() - (self.data.target_time or -math.huge)
end

---@param self aggro.Actor
---@param options? table with `patience`
---@return number # seconds until it gives up, if it does not see the target meanwhile
local function patience_left(self, options)
  local _, ago = target.last_known(self)
  local left = grudge.patience(self, options) - (ago > 0 and grudge.waited(self) or ago)
  if ago > 0 and left >= 0 then
    aggro.debug.note(self, "Gives up on its unseen target in %.1f s", left)
  end
  return left
end

---@param self aggro.Actor
---@param options? { patience?: ai.Number }
---@return string? # why it should give up, if it should
function target.lost(self, options)
  if not target.get(self) then return "the target is dead" end
  if patience_left(self, options) >= 0 then return nil end
  grudge.drop(self)
  return "lost the target"
end

---For a part that dozes. While the target is in sight this writes nothing, since the runtime keeps
---its place.
---@param self aggro.Actor
---@param options? { patience?: ai.Number } if the part gives up on an unseen target
---@return aggro.Wake? # nil if the target is dead or lost, or has to be looked for on every tick
---@return boolean? in_sight
function target.watch(self, options)
  local actor = self.data.target
  if not actor then return nil end
  local ago, position = self:watch(actor)
  if ago and not position then return { watch = actor, kept_in = "target" }, true end
  if not (ago and actor:alive()) or target.in_sight(self) then return nil end
  if options and not settings.is_steady(options.patience) then return nil end
  local left = options and patience_left(self, options)
  if left and left < 0 then return nil end
  return { watch = actor, kept_in = "target", seconds = left }, false
end

---Whether the other is alive, and of a team that this actor `senses`.
---@param self aggro.Actor
---@param other? aggro.Actor
---@return boolean
function target.hostile(self, other)
  if not (other and other:alive()) then return false end
  for _, team in ipairs(self.props.senses or {}) do
    if other:team() == team then return true end
  end
  return false
end

---Takes whoever hurt it as its target, and bears them a grudge, if either of the two is hostile to
---the other.
---@param self aggro.Actor
---@param source? aggro.Actor
---@return boolean # whether it did
function target.provoke(self, source)
  if not (source and source:alive()) or source == self then return false end
  if not (target.hostile(self, source) or source:health() and target.hostile(source, self)) then
    return false
  end
  target.set(self, source)
  grudge.take(self, source)
  return true
end

---A `hurt` handler for one that is fighting: it is provoked, unless another target is in its sight.
---@param self aggro.Actor
---@param event aggro.Event
function target.note(self, event)
  local current = target.in_sight(self)
  if not current or current == event.source then target.provoke(self, event.source) end
end

---@param self aggro.Actor
---@param accept? fun(self: aggro.Actor, other: aggro.Actor): any
---@return aggro.Actor? # the nearest that it sees
function target.nearest(self, accept)
  if not accept then return self:nearest_visible() end
  local best, least = nil, math.huge
  for _, other in ipairs(self:visible()) do
    local distance = other:alive() and self:distance_to(other) or math.huge
    if distance < least and accept(self, other) then
      best, least = other, distance
    end
  end
  return best
end

---A part for a peaceful state: it takes as its target the nearest foe that it sees and `accept`s,
---or any that hurts it, and goes to `found`.
---@param options { found: ai.Next, accept?: fun(self: aggro.Actor, other: aggro.Actor): any }
---@return aggro.State
function target.lookout(options)
  settings.check("target.lookout", options, "found! accept")
  ---@param self aggro.Actor
  local function update(self)
    local foe = self:nearest_visible()
    if not foe then return self:doze(update, ANYONE) end
    if options.accept then foe = target.nearest(self, options.accept) end
    if not foe then return end
    target.set(self, foe)
    return compose.go(self, options.found, "saw a foe")
  end
  return {
    enter = function(self)
      if grudge.claim(self) then return compose.go(self, options.found, "was hit") end
    end,
    update = update,
    on = {
      hurt = function(self, event)
        if not target.provoke(self, event.source) then return end
        return compose.go(self, options.found, "was hit")
      end,
    },
  }
end

---A part for a fighting state: it goes to `lost` when the target is dead, or unseen for too long.
---@param options { lost: ai.Next, patience?: ai.Number }
---@return aggro.State
function target.keep(options)
  settings.check("target.keep", options, "lost! patience")
  ---@param self aggro.Actor
  local function update(self)
    local wake = target.watch(self, options)
    if wake then return self:doze(update, wake) end
    local why = target.lost(self, options)
    if why then return compose.go(self, options.lost, why) end
  end
  return { update = update, exit = target.remember, on = { hurt = target.note } }
end

return target
