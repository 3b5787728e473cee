-- trap_spikeshooter and trap_shooter: fire a `shot` when sent `use`, or every `interval` seconds.
local trap = aggro.actor("trap_shooter", {
  movement = "none",
  solid = false,
  tint = "#00000000",
  shot = vec3(0, 0, 15),
  damage = 9,
})

---@param self aggro.Actor
local function shoot(self)
  local shot = self.props.shot
  aggro.physics.fire({
    from = self:position(),
    direction = shot,
    speed = shot:length(),
    damage = self.props.damage,
  })
  self:sound("sounds/pieces/button.wav")
end

---@param self aggro.Actor
local function wind_up(self)
  if self.props.interval then self:after(self.props.interval, "due") end
end

trap.on.use = shoot
trap.on.spawned = wind_up

---@param self aggro.Actor
function trap.on.due(self)
  shoot(self)
  wind_up(self)
end

return trap
