-- func_door: slides by `travel` with the rest of its `group`, and comes back after `wait`.
local cooldown = require "ai.cooldown"
local inventory = require "pieces.inventory"
local piece = require "pieces.piece"
local solid = require "quake.solid"
local wiring = require "pieces.wiring"

local door = solid.define("func_door", {
  travel = vec3(0, 1, 0),
  speed = 3.125,
  wait = 3,
  toggle = false,
  damage = 2,
  blocks_nav = true,
  prompt = { shut = "Open" },
  start = "shut",
})

local DENIALS = { gold_key = "You need the gold key", silver_key = "You need the silver key" }
-- One that would never come back does not give way, and so hurts on and on.
local RELENTLESS = 10

---@param self aggro.Actor
---@return aggro.Actor[]
local function group_of(self)
  local members = {}
  for _, other in ipairs(self.props.group and aggro.world.actors({ type = "func_door" }) or {}) do
    if other.props.group == self.props.group then members[#members + 1] = other end
  end
  return members[1] and members or { self }
end

---@param self aggro.Actor
---@param activator? aggro.Actor
local function open(self, activator)
  local state = self:state()
  if state == "open" then self.state_data.left = self.props.wait end
  if state == "open" or state == "opening" then return end
  self:go("opening", "it was worked")
  wiring.fire(self, activator)
end

---Wires to several of a group arrive on one tick, and must count once.
---@param self aggro.Actor
---@param activator? aggro.Actor
local function work(self, activator)
  local state, tick = self:state(), aggro.world.tick()
  if self.data.worked_at == tick then return end
  local closes = self.props.toggle and (state == "open" or state == "opening")
  for _, member in ipairs(group_of(self)) do
    member.data.worked_at = tick
    if closes then
      member:go("closing", "it was worked")
    else
      open(member, activator)
    end
  end
end

---@param self aggro.Actor
---@param player? aggro.Actor
local function try(self, player)
  if self.data.worked_at then return end
  local key = self.props.key
  if key and inventory.take(player, key) then
    self:sound("sounds/pieces/door_unlock.wav")
    return work(self, player)
  end
  local text = key and (DENIALS[key] or "You need a key") or self.props.message
  if text and cooldown.take(self, "denial", 2) then
    self:sound("sounds/pieces/door_locked.wav")
    piece.tell(text)
  end
end

---A `passage` closes the navmesh where it started. Any other door closes it wherever it stands.
---@param self aggro.Actor
---@param shut boolean
local function set_doorway(self, shut)
  if self.props.passage then self:set("blocks_nav", shut) end
end

---@param state string in which it ends
---@param back string that it goes to if it is blocked
---@param share number of its travel
---@return table
local function sliding(state, back, share)
  return {
    enter = function(self)
      self:sound("sounds/pieces/door_slide.wav")
      set_doorway(self, true)
      self:move_to(self:home() + self.props.travel * share)
    end,
    update = function(self)
      if solid.is_at(self, self:home() + self.props.travel * share) then return state end
    end,
    on = {
      blocked = function(self, event)
        local gives_way = self.props.wait < math.huge
        solid.crush(self, event, gives_way and 1 or RELENTLESS)
        if gives_way then return back, "somebody is in the way" end
      end,
    },
  }
end

door.states.shut = {
  enter = function(self)
    if self.data.worked_at then self:sound("sounds/pieces/door_shut.wav") end
  end,
}

door.states.opening = sliding("open", "closing", 1)
door.states.closing = sliding("shut", "opening", 0)

door.states.open = {
  enter = function(self)
    self.state_data.left = self.props.wait
    set_doorway(self, false)
  end,
  update = function(self, dt)
    self.state_data.left = self.state_data.left - dt
    if self.state_data.left <= 0 and not self.props.toggle then
      return "closing", "its time is up"
    end
  end,
}

---@param self aggro.Actor
---@param event aggro.Event
function door.on.use(self, event)
  if event.by_hand then return try(self, event.activator) end
  work(self, event.activator)
end

-- A walker that `opens_doors` has planned a way through.
---@param self aggro.Actor
---@param event aggro.Event
function door.on.approached(self, event)
  work(self, event.actor)
end

---@param self aggro.Actor
---@param event aggro.Event
function door.on.touched(self, event)
  if event.actor:alive() and event.actor:team() == "player" then try(self, event.actor) end
end

---@param self aggro.Actor
---@param event aggro.Event
function door.on.hurting(self, event)
  local state = self:state()
  if solid.absorb(self, event) and state ~= "open" and state ~= "opening" then
    work(self, event.source)
  end
end

return door
