-- A duellist. It keeps a round until it sees the player, and gives ground to a swing.
local evade = require "ai.evade"
local patrol = require "ai.patrol"
local wander = require "ai.wander"

local knight = aggro.enemy("knight", {
  model = "models/knight.glb",
  health = 100,
  radius = 0.4,
  height = 1.8,
  speed = 1.5,
  jog = 1.8,
  sprint = 2.5, -- the gaits are times `speed`
  sight_range = 15,
  sight_fov = 140,
  patience = 4,
  patrol_radius = 5, -- or `waypoints`, a list of positions
  reach = 1.8,
  damage = 10,
  windup = 0.45,
  recovery = 0.6,
  alert_time = 0.6,
  alert_radius = 15,
  wariness = 20, -- it minds a swing within this many of its radii
  reaction = 0.1,
  backoff_factor = 2.5,
  dodge_distance = 2,
  block_time = 0.7,
  flee_health = 20,
  flee_distance = 12,
  start = "random_walk",
})

---@param self aggro.Actor
---@return string
local function round_of(self)
  return self.props.waypoints and self.props.waypoints[1] and "patrol" or "random_walk"
end

---The `update` of the states in which it has a foe.
---@param self aggro.Actor
---@return string? state
---@return string? reason
local function mind_foe(self)
  local foe = self.data.foe
  if not (foe and foe:alive()) then return round_of(self), "the player is dead" end
  local _, unseen = self:last_seen(foe)
  if
    math.min(unseen or math.huge, aggro.world.time() - self.data.found_at) > self.props.patience
  then
    return round_of(self), "lost the player"
  end
end

---@param self aggro.Actor
---@param foe aggro.Actor
---@param reason string
---@return string
---@return string
local function find(self, foe, reason)
  self.data.foe, self.data.found_at = foe, aggro.world.time()
  return "found_player", reason
end

---@param self aggro.Actor
---@param event aggro.Event
---@return string? state
---@return string? reason
local function answer_swing(self, event)
  local attacker, props = event.sender, self.props
  if
    not (attacker and attacker:alive())
    or self:distance_to(attacker) > props.wariness * props.radius
  then
    return
  end
  self.data.foe, self.data.found_at = attacker, aggro.world.time()
  self.data.refuge = evade.behind(self, attacker:position(), props.backoff_factor)
  if self.data.refuge then return "backoff", "the player swung" end
  self.data.refuge = evade.beside(self, attacker:position(), props.dodge_distance)
  if self.data.refuge then return "dodge", "no room behind" end
  return "block", "no room at all"
end

---@param state aggro.State
---@return aggro.State
local function round_state(state)
  ---@param self aggro.Actor
  state.enter = function(self)
    self.data.foe = nil
    self:face(nil)
  end
  ---@param self aggro.Actor
  state.update = function(self)
    local foe = self:visible()[1]
    if foe then return find(self, foe, "saw the player") end
  end
  ---@param self aggro.Actor
  ---@param event aggro.Event
  state.on.hurt = function(self, event)
    local source = event.source
    if source and source:alive() and source:team() == "player" then
      return find(self, source, "was hit")
    end
  end
  state.on.player_attacking = answer_swing
  return state
end

---@param run fun(self: aggro.Actor): string?, string?
---@return aggro.State
local function fighting_state(run)
  return {
    enter = function(self)
      self:stop()
      if self.data.foe and self.data.foe:exists() then self:face(self.data.foe) end
    end,
    run = function(self)
      if not mind_foe(self) then return run(self) end
    end,
    update = mind_foe,
    on = {},
  }
end

---@param self aggro.Actor
local function run_to_refuge(self)
  self:wait(self.props.reaction)
  self:move_to(
    self.data.refuge or self,
    { speed = self.props.speed * self.props.sprint, within = 0.3 }
  )
  self:wait_move()
  return "approach", "got clear"
end

local states = knight.states
states.patrol = round_state(patrol.state({ within = 0.3 }))
states.random_walk = round_state(wander.state({ within = 0.3 }))
states.backoff = fighting_state(run_to_refuge)
states.dodge = fighting_state(run_to_refuge)

states.found_player = fighting_state(function(self)
  if not self.state_data.raised then
    self:emit("aggro", { target = self.data.foe }, self.props.alert_radius)
  end
  self.state_data.raised = true -- `run` starts again after a reload
  self:wait(self.props.alert_time)
  return "approach", "raised the alarm"
end)

states.approach = fighting_state(function(self)
  if self:health() <= self.props.flee_health then return "flee", "badly hurt" end
  self:face(nil)
  self:move_to(self.data.foe, self.props.speed * self.props.jog)
  self:wait_until(function()
    return self:health() <= self.props.flee_health
      or self:distance_to(self.data.foe) < self.props.reach and self:can_see(self.data.foe)
  end)
  if self:health() > self.props.flee_health then return "attack", "in reach" end
end)

states.attack = fighting_state(function(self)
  local foe = self.data.foe
  if not self.state_data.started then
    self:emit("attack_started", { target = foe }, self.props.alert_radius)
  end
  self.state_data.started = true
  self:wait(self.props.windup)
  if self:distance_to(foe) < self.props.reach and self:can_see(foe) then
    foe:hurt(self.props.damage, self, { kind = "melee" })
  end
  self:wait(self.props.recovery)
  return "approach", "struck"
end)

---@param self aggro.Actor
function states.attack.exit(self)
  if self.state_data.started then self:emit("attack_stopped", nil, self.props.alert_radius) end
end

states.block = fighting_state(function(self)
  self:wait(self.props.block_time)
  return "approach", "lowered its shield"
end)

---@param self aggro.Actor
---@param event aggro.Event
function states.block.on.hurting(self, event)
  local source = event.source
  if source and source:exists() and self:angle_to(source) < 60 then event.amount = 0 end
end

states.flee = fighting_state(function(self)
  local away = (self:position() - self.data.foe:position()):flat():normalized()
  self:face(nil)
  self:move_to(
    self:position() + away * self.props.flee_distance,
    self.props.speed * self.props.sprint
  )
  self:wait(1)
end)

states.dead = {
  run = function(self)
    self:set("solid", false)
    self:set("tint", "#606060")
    self:wait(1)
    self:remove()
  end,
}

-- It cannot evade in the middle of its own strike, and that is how to beat it.
states.found_player.on.player_attacking = answer_swing
states.approach.on.player_attacking = answer_swing

---@param self aggro.Actor
function knight.on.spawned(self)
  return round_of(self), "has waypoints"
end
