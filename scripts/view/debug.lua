-- With F1, what the nearest enemies are thinking: their states, senses and routes.
local canvas = require "view.canvas"
local menu = require "view.menu"

if not aggro.debug.enabled then return end

local draw = aggro.draw

aggro.input.action("debug", { "f1", "pad back" })

local MOST, RANGE = 24, 40
local LIFT = vec3(0, 0.05, 0)
local STATE_COLORS = { idle = "#6db3ff", chase = "#ffd84a", attack = "#ff6a55" }

---@param enemy aggro.Actor
local function draw_label(enemy)
  local x, y = canvas.project(enemy:position() + vec3(0, enemy.props.height + 0.25, 0))
  local text = enemy:state()
  if not (x and y and text) then return end
  local history = enemy:history()
  local change = history[#history]
  if change and change.reason then text = ("%s (%s)"):format(text, change.reason) end
  local blocked = enemy.state_data.blocked_ticks
  if blocked then text = ("%s, blocked for %d ticks"):format(text, blocked) end
  local style = { size = 16, align = "center", color = STATE_COLORS[enemy:state()] }
  local width, height = canvas.measure(text, style)
  canvas.rect(x - width / 2 - 6, y - height - 4, width + 12, height + 4, "#000000a0")
  canvas.text(text, x, y - height - 1, style)
end

---@param enemy aggro.Actor
---@param player aggro.Actor
local function draw_actor(enemy, player)
  local props, feet, route = enemy.props, enemy:position() + LIFT, enemy:route()
  local sees = enemy.data.sees -- for one with its own rule of sight, as the robot has
  if sees == nil then sees = enemy:can_see(player) end
  draw.sphere(enemy:eye(), 0.3, sees and "#30e050" or "#f03030")
  local head = feet + vec3(0, props.height + 0.7, 0)
  draw.sphere(head, 0.15, STATE_COLORS[enemy:state()] or "#ffffff")
  for _, point in ipairs(enemy.state_data.route or {}) do
    draw.sphere(point + LIFT, 0.15, "#00ffff")
  end
  for i = 2, #route do
    draw.line(route[i - 1] + LIFT, route[i] + LIFT, "#00ffff")
    draw.circle(route[i] + LIFT, 0.15, "#00ffff")
  end
  local last_seen = enemy.data.last_seen or enemy:last_seen(player)
  if last_seen then
    draw.box(last_seen - vec3(0.2, 0, 0.2), last_seen + vec3(0.2, 0.4, 0.2), "#ff40ff")
  end
  for _, name in ipairs({ "attack_range", "release_range", "reach" }) do
    if type(props[name]) == "number" and props[name] < RANGE then
      draw.circle(feet, props[name], "#ff6a55")
    end
  end
end

aggro.on("frame", function()
  local view, player = aggro.storage, aggro.world.player()
  if aggro.input.pressed("debug") and menu.current() ~= "binding" then
    view.debug = not view.debug
  end
  if not (view.debug and player and player:alive()) then return end
  local near = aggro.world.near(player, RANGE, { team = "enemy", alive = true })
  for i = math.min(#near, MOST), 1, -1 do
    draw_actor(near[i], player)
    draw_label(near[i])
  end
end)
