-- The base player's controls, in the world's terms. Each call writes to the input for one tick.
local controls = {}

---@alias pilot.Input table<string, number|boolean>
---@alias pilot.Gait "sneak"|"walk"|"run"

---@return pilot.Input # with nothing held
function controls.released()
  return { forward = 0, strafe = 0, sneak = 0, run = 0, swing = 0, use = 0, block = 0 }
end

---@param input pilot.Input
---@param player aggro.Actor
---@param point vec3
function controls.aim(input, player, point)
  local line = point - player:eye()
  input.aim_yaw = (line:yaw() - (player.data.placed_yaw or player.props.yaw)) % 360
  input.aim_pitch = math.deg(math.atan(line.y, line:flat():length()))
end

---Whichever way it has just been aimed.
---@param input pilot.Input
---@param player aggro.Actor
---@param direction vec3
---@param gait? pilot.Gait
function controls.move(input, player, direction, gait)
  local yaw = (player.data.placed_yaw or player.props.yaw) + input.aim_yaw
  local stick = direction:flat():normalized():rotated(-yaw)
  input.forward, input.strafe = stick.z, -stick.x
  input.sneak, input.run = gait == "sneak", gait == "run"
end

return controls
