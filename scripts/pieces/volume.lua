-- Makes a type into a space that acts on those who enter it. It runs no Lua while nobody does.
--
-- Props: `by`, the teams or tags that it answers to, or "any"; `touch`; `repeats`, seconds.
local piece = require "pieces.piece"
local wiring = require "pieces.wiring"

local volume = {}

---@class pieces.Volume
---@field enter fun(self: aggro.Actor, actor: aggro.Actor, again: boolean) and every `repeats` seconds
---@field empty? fun(self: aggro.Actor, actor: aggro.Actor) the last has left
---@field ignores? fun(self: aggro.Actor, actor: aggro.Actor): boolean until it enters anew
---@field switched? fun(self: aggro.Actor) it has been enabled or disabled

---@param self aggro.Actor
---@param actor aggro.Actor
---@return boolean
local function answers_to(self, actor)
  local props = actor.props
  local moves = props.movement ~= "none" and props.movement ~= "platform"
  for _, word in ipairs(wiring.list(self.props.by)) do
    if word == actor:team() then return true end
    if word == "any" and (moves or actor:team() == "player") then return true end
    for _, tag in ipairs(props.tags or {}) do
      if tag == word then return true end
    end
  end
  return false
end

---@param self aggro.Actor
---@return aggro.Actor[] # the living that are in it, and that it answers to
function volume.inside(self)
  local actors = {}
  for actor in pairs(self.data.inside or {}) do
    if actor:alive() then actors[#actors + 1] = actor end
  end
  return actors
end

---Has `enter` called again for one that is inside, if it stays.
---@param self aggro.Actor
---@param actor aggro.Actor
---@param seconds number
function volume.retry(self, actor, seconds)
  local stay = self.data.inside and self.data.inside[actor]
  if not stay then return end
  self:cancel(stay.timer)
  stay.timer = self:after(seconds, "stayed", { actor = actor })
end

---@param rules pieces.Volume
---@param self aggro.Actor
---@param actor aggro.Actor
---@param again boolean
local function act(rules, self, actor, again)
  if not (self:exists() and actor:alive() and piece.enabled(self)) then return end
  if not wiring.flag(self.props.touch) then return end
  local repeats = self.props.repeats
  if repeats and repeats > 0 then volume.retry(self, actor, repeats) end
  rules.enter(self, actor, again)
end

---Gives it the handlers `enable` and `disable`. Those inside enter it as it is enabled.
---@param piece_type aggro.Type
---@param rules pieces.Volume
local function add_switching(piece_type, rules)
  ---@param self aggro.Actor
  function piece_type.on.enable(self)
    if piece.enabled(self) then return end
    self.data.enabled = true
    if rules.switched then rules.switched(self) end
    for _, actor in ipairs(volume.inside(self)) do
      act(rules, self, actor, false)
    end
  end

  ---@param self aggro.Actor
  function piece_type.on.disable(self)
    self.data.enabled = false
    if rules.switched then rules.switched(self) end
  end
end

---@param piece_type aggro.Type
---@param rules pieces.Volume
function volume.add(piece_type, rules)
  add_switching(piece_type, rules)

  ---@param self aggro.Actor
  ---@param event aggro.Event
  function piece_type.on.touched(self, event)
    local actor = event.actor
    if not (actor:alive() and answers_to(self, actor)) then return end
    if rules.ignores and rules.ignores(self, actor) then return end
    self.data.inside = self.data.inside or {}
    self.data.inside[actor] = {}
    act(rules, self, actor, false)
  end

  ---@param self aggro.Actor
  ---@param event aggro.Event
  function piece_type.on.stayed(self, event)
    if self.data.inside and self.data.inside[event.actor] then
      act(rules, self, event.actor, true)
    end
  end

  ---@param self aggro.Actor
  ---@param event aggro.Event
  function piece_type.on.untouched(self, event)
    local inside = self.data.inside
    if not (inside and inside[event.actor]) then return end
    self:cancel(inside[event.actor].timer)
    inside[event.actor] = nil
    if not rules.empty then return end
    for actor in pairs(inside) do
      if actor:alive() then return end
    end
    rules.empty(self, event.actor)
  end
end

return volume
