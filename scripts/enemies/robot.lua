-- A shooter with three states. Change a number or a line while the game runs, and save.
local turn = require "ai.turn"

local robot = aggro.enemy("robot", {
  model = "models/robot.glb",
  health = 50,
  radius = 0.4,
  height = 1.8,
  speed = 1,
  eye = "eye",
  sight_range = math.huge,
  turn_speed = math.huge,
  turn_stiffness = 8,
  -- It starts firing nearer than it stops, so it cannot flicker between the two.
  attack_range = 5,
  release_range = 7,
  goal_interval = 3,
  fire_interval = 1,
  bullet_speed = 10,
  bullet_damage = 1,
  bullet_lifetime = 5,
  start = "idle",
  data = { shots = 0 },
})

---Remembers where it last saw a player, and turns that way.
---@param self aggro.Actor
---@param dt number
---@return aggro.Actor? # the player, if in sight
local function watch(self, dt)
  local player = self:visible()[1]
  if player then self.data.last_seen = player:position() end
  if self.data.last_seen then
    turn.smoothly(self, self.data.last_seen, self.props.turn_stiffness, dt)
  end
  return player
end

robot.states.idle = {
  update = function(self, dt)
    if watch(self, dt) then return "chase", "saw the player" end
  end,
}

robot.states.chase = {
  run = function(self)
    self:move_to(self.data.last_seen or self, { within = 0.5 })
    self:wait(self.props.goal_interval)
  end,
  update = function(self, dt)
    local player = watch(self, dt)
    if not player then return "idle", "lost sight" end
    if self:distance_to(player) < self.props.attack_range then return "attack", "in range" end
  end,
  exit = function(self)
    self:stop()
  end,
}

robot.states.attack = {
  run = function(self)
    while true do
      self:wait(self.props.fire_interval)
      self.data.shots = self.data.shots + 1
      aggro.physics.fire({
        from = self:socket(self.data.shots % 2 == 1 and "muzzle_right" or "muzzle_left"),
        direction = self:forward(),
        speed = self.props.bullet_speed,
        damage = self.props.bullet_damage,
        lifetime = self.props.bullet_lifetime,
        source = self,
      })
    end
  end,
  update = function(self, dt)
    local player = watch(self, dt)
    if not player then return "chase", "lost sight" end
    if self:distance_to(player) > self.props.release_range then return "chase", "out of range" end
  end,
}
