-- The player is an actor like any other. It reads actions where an enemy reads its senses.
local weapons = require "weapons"

local input = aggro.input
input.action("forward", { "w", "-s", "up", "-down", "-pad lefty" })
input.action("strafe", { "d", "-a", "right", "-left", "pad leftx" })
input.action("run", { "left shift", "pad leftstick" })
input.action("jump", { "space", "pad a" })
input.action("fire", { "mouse left", "pad righttrigger" })
input.action("swing", { "mouse right", "f", "pad lefttrigger" })
input.action("restart", { "r", "pad start" })
-- The camera sets these two, in degrees. Yaw counts from the way that the player was placed.
input.action("aim_yaw")
input.action("aim_pitch")

local player = aggro.actor("player", {
  model = "models/player.glb",
  team = "player",
  movement = "character",
  health = 100,
  radius = 0.4,
  height = 1.8,
  eye = 1.62,
  yaw = 0,
  speed = 4,
  run_speed = 7,
  jump_speed = 5,
  acceleration = 50,
  turn_speed = math.huge,
  shot_damage = 10,
  shot_speed = 60,
  shot_interval = 0.2,
  shot_impulse = 28,
  shot_noise = 25,
  swing_damage = 25,
  swing_reach = 2.2,
  swing_windup = 0.3,
  swing_interval = 0.8,
  lowest = -100, -- falling below this kills
  start = "play",
  data = { aim = 0, next_shot = 0, next_swing = 0, walking = false },
})

---Both speak only when the controls do, so a script may steer a player that is left alone.
---@param self aggro.Actor
local function turn_and_walk(self)
  local aim = input.axis("aim_yaw")
  if aim ~= self.data.aim then
    self.data.aim = aim
    self:set("yaw", self.data.placed_yaw + aim)
  end
  local wish = vec3(-input.axis("strafe"), 0, input.axis("forward"))
  local effort = math.min(wish:length(), 1)
  if effort > 0 then
    local speed = input.down("run") and self.props.run_speed or self.props.speed
    self:move(wish:rotated(self:forward():yaw()), speed * effort)
    self:face(self:position() + self:forward() * 1000) -- and not the way that it steps
  elseif self.data.walking then
    self:stop()
    self:face(nil)
  end
  self.data.walking = effort > 0
end

---@param self aggro.Actor
function player.on.spawned(self)
  self.data.placed_yaw = self.props.yaw
end

player.states.play = {
  update = function(self)
    turn_and_walk(self)
    if input.pressed("jump") and self:grounded() then
      self:push(vec3(0, self.props.jump_speed, 0))
    end
    if input.down("fire") then weapons.shoot(self, input.axis("aim_pitch")) end
    if input.pressed("swing") then weapons.begin_swing(self) end
    if self:position().y < self.props.lowest then self:hurt(math.huge, nil, { kind = "fall" }) end
  end,
  on = { swing_lands = weapons.land_swing },
}

player.states.dead = {
  enter = function(self)
    self:set("solid", false)
    self:emit("player_died", nil, math.huge)
  end,
  update = function()
    if input.pressed("restart") then aggro.world.restart() end
  end,
}

---@param self aggro.Actor
function player.on.hurt(self)
  self.data.hurt_at = aggro.world.time() -- for the HUD
end

return player
