-- aggro model --view: a camera that turns round the model.
local native = require "kernel.native"

local orbit = {}

local vec3 = native.vec3
local FOV, DEGREES_A_PIXEL, ZOOM_A_NOTCH, FURTHEST = 30, 0.35, 0.88, 900

local middle, yaw, pitch, distance = vec3(0, 0, 0), 180, 0, 1
local last_x, last_y = 0, 0

---Puts all the copies in view, with the clip's travel, from the front.
---@param view kernel.Viewing
function orbit.frame(view)
  local first, last = view.actors[1], view.actors[#view.actors]
  local min, max = view.facts.min, view.facts.max
  local size, width, height = max - min, view.api.ui.size()
  local across = math.max(size.x, size.z, 0.6 * size.y)
  local clip = view.facts.clips[view.clip]
  local travel = clip and clip.travel:rotated(view.request.yaw) or vec3(0, 0, 0)
  local row = (last:position() - first:position()):length() + math.abs(travel.x)
  local room = (view.request.window and 0.62 or 0.92) * width / height
  local tall = math.max(1.45 * size.y, (row + 1.1 * across) / room, 0.1)
  middle = (first:position() + last:position()) / 2 + ((min + max) / 2):rotated(view.request.yaw)
  middle = middle + travel / 2 - vec3(0, 0.03 * tall, 0)
  yaw, pitch = 180, -8
  distance = tall / 2 / math.tan(math.rad(FOV / 2)) + (across + math.abs(travel.z)) / 2
end

---Dragging turns it, dragging with another button moves it, and the wheel zooms.
---@param view kernel.Viewing
---@param taken boolean the pointer is a panel's
function orbit.update(view, taken)
  local input = view.api.input
  local x, y = input.pointer()
  local right, down = x - last_x, y - last_y
  last_x, last_y = x, y
  if not taken and not input.presses()[1] then
    if input.control("mouse left") > 0 then
      yaw = yaw - right * DEGREES_A_PIXEL
      pitch = math.min(math.max(pitch - down * DEGREES_A_PIXEL, -89), 89)
    elseif input.control("mouse right") + input.control("mouse middle") > 0 then
      local pixel = 2 * distance * math.tan(math.rad(FOV / 2)) / select(2, view.api.ui.size())
      middle = middle + (vec3(right, 0, 0):rotated(yaw) + vec3(0, down, 0)) * pixel
    end
    distance = distance * ZOOM_A_NOTCH ^ input.wheel()
  end
  distance = math.min(math.max(distance, 0.1), FURTHEST)
  -- Placed outright, because a camera that backs off stops at the floor.
  local ahead = vec3(0, math.sin(math.rad(pitch)), math.cos(math.rad(pitch))):rotated(yaw)
  view.api.camera.set({ position = middle - ahead * distance, yaw = yaw, pitch = pitch, fov = FOV })
end

return orbit
