-- Mouse look, in first or third person. Aim goes to the simulation as input.
local cooldown = require "ai.cooldown"

local input = aggro.input
input.action("look_x", { "pad rightx" })
input.action("look_y", { "pad righty" })
input.action("switch_view", { "v", "pad y" })
input.action("release_mouse", { "escape" })
input.action("take_mouse", { "mouse left" })

local DEGREES_PER_PIXEL, PAD_DEGREES_PER_SECOND = 0.12, 180
local RIFLE, SWORD, SHIELD = vec3(0.2, -0.2, 0.45), vec3(0.35, -0.3, 0.5), vec3(-0.2, -0.3, 0.6)

---@param dt number
local function look(dt)
  local dx, dy = input.mouse()
  local right = dx * DEGREES_PER_PIXEL + input.axis("look_x") * PAD_DEGREES_PER_SECOND * dt
  local down = dy * DEGREES_PER_PIXEL + input.axis("look_y") * PAD_DEGREES_PER_SECOND * dt
  input.set("aim_yaw", (input.axis("aim_yaw") - right) % 360)
  input.set("aim_pitch", math.max(-89, math.min(89, input.axis("aim_pitch") - down)))
end

---@param player aggro.Actor
local function draw_weapon(player)
  local weapon = player.data.weapon
  if player.data.blocking then aggro.draw.held("models/shield.glb", SHIELD) end
  if weapon == "sword" then
    local swing = 1 - cooldown.left(player, "swing") / player.props.swing_interval
    local sweep = math.sin(math.pi * math.min(swing / 0.75, 1))
    aggro.draw.held("models/sword_raised.glb", SWORD + vec3(-0.6, -0.1, 0.2) * sweep)
  elseif weapon == "rifle" then
    local recoil = math.max(cooldown.left(player, "shot") - 0.1, 0)
    aggro.draw.held("models/rifle.glb", RIFLE - vec3(0, 0, recoil * 0.5))
  end
end

aggro.on("frame", function(frame)
  local view, player = aggro.storage, aggro.world.player()
  if not view.started or input.pressed("take_mouse") then input.capture(true) end
  view.started = true
  if input.pressed("release_mouse") then input.capture(false) end
  if input.pressed("switch_view") then view.third_person = not view.third_person end
  if not player then return end
  if view.player and view.player ~= player then -- a new life looks the way that it was placed
    input.set("aim_yaw", 0)
    input.set("aim_pitch", 0)
  end
  view.player = player
  if player:alive() then look(frame.dt) end
  local data = player.data
  aggro.camera.set({
    follow = player,
    -- The body turns at the next tick; the picture turns now.
    yaw = player:forward():yaw() + (data.aim and input.axis("aim_yaw") - data.aim or 0),
    pitch = input.axis("aim_pitch"),
    roll = player:alive() and 0 or math.min(player:state_time() * 40, 20),
    distance = view.third_person and 3.5 or 0,
    offset = vec3(0, view.third_person and 0.6 or 0, 0),
  })
  if player:alive() and not view.third_person then draw_weapon(player) end
end)
