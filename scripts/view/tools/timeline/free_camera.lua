-- A camera that leaves the player as soon as it is steered.
local keys = require "view.keys"

local input = aggro.input

local free_camera = {}

local SPEED, FAST, DEGREES_PER_PIXEL, PAD_DEGREES_PER_SECOND, DEAD_ZONE = 8, 4, 0.2, 150, 0.2
local last_x, last_y, was_down = 0.0, 0.0, 0.0

---@param more string
---@param less string
---@param stick? string
---@return number
local function axis(more, less, stick)
  local tilt = stick and input.control(stick) or 0
  return input.control(more) - input.control(less) + (math.abs(tilt) > DEAD_ZONE and tilt or 0)
end

---@return { position: vec3, yaw: number, pitch: number }
local function starting_pose()
  local player = aggro.world.player()
  if not player then return { position = vec3(0, 5, 0), yaw = 0, pitch = -20 } end
  return {
    position = player:eye() + vec3(0, 0.6, 0),
    yaw = player:forward():yaw(),
    pitch = keys.exists("aim_pitch") and input.axis("aim_pitch") or 0,
  }
end

---Gives the camera back to the player.
function free_camera.reset()
  aggro.storage.free_camera = nil
end

---@param dt number
function free_camera.update(dt)
  local x, y = input.pointer()
  local drag, turn =
    was_down * input.control("mouse right") * DEGREES_PER_PIXEL, PAD_DEGREES_PER_SECOND * dt
  local right = (x - last_x) * drag + axis("l", "j", "pad rightx") * turn
  local down = (y - last_y) * drag + axis("k", "i", "pad righty") * turn
  last_x, last_y, was_down = x, y, input.control("mouse right")
  local rise = axis("e", "q", "pad righttrigger") - input.control("pad lefttrigger")
  local move = vec3(-axis("d", "a", "pad leftx"), rise, -axis("s", "w", "pad lefty"))
  local camera = aggro.storage.free_camera
  if not camera and move == vec3(0, 0, 0) and right == 0 and down == 0 then return end
  camera = camera or starting_pose()
  aggro.storage.free_camera = camera
  camera.yaw, camera.pitch = camera.yaw - right, math.max(-89, math.min(camera.pitch - down, 89))
  local pitch = math.rad(camera.pitch)
  local along = vec3(move.x, move.y + move.z * math.sin(pitch), move.z * math.cos(pitch))
  local speed = SPEED * (input.control("left shift") > 0 and FAST or 1)
  camera.position = camera.position + along:rotated(camera.yaw) * speed * dt
  aggro.camera.set({
    position = camera.position,
    yaw = camera.yaw,
    pitch = camera.pitch,
    roll = 0,
    distance = 0,
    offset = vec3(0, 0, 0),
  })
end

return free_camera
