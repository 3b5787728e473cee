-- Mouse look, in first or third person. Aim goes to the simulation as input.
local keys = require "view.keys"
local menu = require "view.menu"
local options = require "view.options"
local rules = require "game.rules"
local shake = require "view.shake"
local weapon = require "view.weapon"

local input = aggro.input
input.action("look_x", { "pad rightx" })
input.action("look_y", { "pad righty" })
input.action("switch_view", { "v", "pad y" })
input.action("release_mouse", { "escape" })
input.action("take_mouse", { "mouse left" })

local DEGREES_PER_PIXEL, PAD_DEGREES_PER_SECOND = 0.12, 180

---@param dt number
local function look(dt)
  local dx, dy = input.mouse()
  local right = dx * DEGREES_PER_PIXEL + input.axis("look_x") * PAD_DEGREES_PER_SECOND * dt
  local down = dy * DEGREES_PER_PIXEL + input.axis("look_y") * PAD_DEGREES_PER_SECOND * dt
  local speed = options.get("sensitivity")
  if options.get("invert") then down = -down end
  input.set("aim_yaw", (input.axis("aim_yaw") - right * speed) % 360)
  input.set("aim_pitch", math.max(-89, math.min(89, input.axis("aim_pitch") - down * speed)))
end

local function take_switches()
  if input.pressed("take_mouse") and not aggro.game.pause() then input.capture(true) end
  if input.pressed("release_mouse") then input.capture(false) end
  if input.pressed("switch_view") then
    aggro.storage.third_person = not aggro.storage.third_person
  end
end

---Behind the title, the camera drifts over the player's shoulder.
---@param player aggro.Actor
local function drift(player)
  aggro.camera.set({
    follow = player,
    yaw = player:forward():yaw() + 12 + 14 * math.sin(aggro.world.time() / 6),
    pitch = -9,
    roll = 0,
    distance = 3.6,
    offset = vec3(-1.3, 0.5, 0),
  })
end

-- A save brings its own aim.
aggro.on("loaded", function(event)
  if not event.problem then aggro.storage.player = aggro.world.player() end
end)

aggro.on("frame", function(frame)
  local view, player, top, root = aggro.storage, aggro.world.player(), menu.current()
  if not top then take_switches() end
  if not player then return end
  if root == "timeline" and view.free_camera then return end -- it has the camera
  local aims = rules.has_base or keys.exists("aim_yaw") and keys.exists("aim_pitch")
  if aims and view.player and view.player ~= player then -- a new life looks the way that it was placed
    input.set("aim_yaw", 0)
    input.set("aim_pitch", 0)
  end
  view.player = player
  local opening = not view.started and aggro.game.launch() == "title" -- it opens later in this frame
  if root == "title" or opening then return drift(player) end
  if aims and player:alive() and not (top or aggro.game.pause()) then look(frame.dt) end
  local data = player.data
  local yaw, pitch, roll = shake.angles()
  aggro.camera.set({
    follow = player,
    -- The body turns at the next tick; the picture turns now.
    yaw = player:forward():yaw()
      + (aims and data.aim and input.axis("aim_yaw") - data.aim or 0)
      + yaw,
    pitch = math.max(-90, math.min((aims and input.axis("aim_pitch") or 0) + pitch, 90)),
    roll = player:alive() and roll or math.min(player:state_time() * 40, 20),
    distance = view.third_person and 3.5 or 0,
    offset = vec3(0, view.third_person and 0.6 or 0, 0),
  })
  if rules.has_base and player:alive() and not view.third_person then
    weapon.draw(player, aggro.game.pause() and 0 or frame.dt)
  end
end)
