-- What the player holds in first person. A mod may replace `draw`, or add to `poses`.
local cooldown = require "ai.cooldown"

local weapon = {
  ---By `player.data.weapon`. `sway` is to be added to the model's offset.
  ---@type table<string, fun(player: aggro.Actor, sway: vec3)>
  poses = {},
}

local RIFLE, SHIELD = vec3(0.23, -0.22, 0.4), vec3(-0.3, -0.42, 0.7)
-- Each is an offset, a yaw, a pitch and a roll.
local GUARD = { vec3(0.42, -0.33, 0.66), 4, 52, 10 }
local RAISED = { vec3(0.52, -0.18, 0.66), -30, 66, 50 }
local THROUGH = { vec3(-0.12, -0.32, 0.5), 42, 8, 80 }
local CUT_SECONDS = 0.14

local paced, bob, lag, raised = 0, 0, vec3(), 0
local last_yaw, last_pitch

---@param from table
---@param to table
---@param share number
---@return table
local function between(from, to, share)
  local eased, pose = share * share * (3 - 2 * share), {}
  for i = 1, #from do
    pose[i] = from[i] + (to[i] - from[i]) * eased
  end
  return pose
end

function weapon.poses.rifle(player, sway)
  local kick = math.min(cooldown.left(player, "shot") / player.props.shot_interval, 1) ^ 2
  local offset = RIFLE + sway + vec3(0, 0.01, -0.06) * kick
  aggro.draw.held("models/rifle_held.glb", offset, { yaw = 1, pitch = 5 * kick })
end

-- The blade crosses the middle as the blow lands.
function weapon.poses.sword(player, sway)
  local props, left = player.props, cooldown.left(player, "swing")
  local time, start = props.swing_interval - left, props.swing_windup - CUT_SECONDS / 2
  local pose = GUARD
  if left > 0 and time < start then
    pose = between(GUARD, RAISED, math.max(time, 0) / start)
  elseif left > 0 and time < start + CUT_SECONDS then
    pose = between(RAISED, THROUGH, (time - start) / CUT_SECONDS)
  elseif left > 0 then
    pose = between(GUARD, THROUGH, left / (props.swing_interval - start - CUT_SECONDS))
  end
  local turn = { yaw = pose[2], pitch = pose[3], roll = pose[4] }
  aggro.draw.held("models/sword.glb", pose[1] + sway, turn)
  aggro.draw.held("models/fist.glb", pose[1] + sway, turn)
end

---The hands swing with each step, and trail behind a turn or a jump.
---@param player aggro.Actor
---@param dt number
---@return vec3
local function follow(player, dt)
  local velocity, ease = player:own_velocity(), 1 - math.exp(-12 * dt)
  local speed = player:grounded() and math.min(velocity:flat():length(), 7) or 0
  local yaw, pitch = aggro.input.axis("aim_yaw"), aggro.input.axis("aim_pitch")
  local turn = vec3((yaw - (last_yaw or yaw) + 180) % 360 - 180, (last_pitch or pitch) - pitch, 0)
  local pull = turn * (0.00012 / math.max(dt, 1e-3)) - vec3(0, velocity.y * 0.005, 0)
  last_yaw, last_pitch = yaw, pitch
  lag = lag + (pull:normalized() * math.min(pull:length(), 0.04) - lag) * ease
  paced, bob = paced + speed * dt * 2, bob + (speed * 0.0025 - bob) * ease
  return lag + vec3(math.sin(paced), -math.abs(math.cos(paced)), 0) * bob
end

---@param player aggro.Actor
---@param dt number
function weapon.draw(player, dt)
  local snap = aggro.game.launch() == "screenshot" and 1 or 1 - math.exp(-20 * dt)
  raised = raised + ((player.data.blocking and 1 or 0) - raised) * snap
  local sway, pose = follow(player, dt), weapon.poses[player.data.weapon]
  if pose then pose(player, sway + vec3(0.08, -0.08, 0) * raised) end
  if raised < 0.02 then return end
  local lowered = 1 - raised
  local offset = SHIELD + sway + vec3(-0.15, -0.5, 0) * lowered
  aggro.draw.held("models/shield.glb", offset, { yaw = 12 + 40 * lowered })
end

return weapon
