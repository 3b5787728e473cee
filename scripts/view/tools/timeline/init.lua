-- The timeline: go back in the fight, save a script, and watch it go differently.
local bar = require "view.tools.timeline.bar"
local free_camera = require "view.tools.timeline.free_camera"
local ghosts = require "view.tools.timeline.ghosts"
local keys = require "view.keys"
local menu = require "view.menu"

local input, timeline = aggro.input, aggro.timeline
if not timeline.range() then return end
input.action("timeline", { "t" })

local SPEEDS, FIRST_REPEAT = { 0.1, 0.25, 0.5, 1, 2, 4 }, 0.3
local STEPS = { left = -1, right = 1, ["pad dpleft"] = -1, ["pad dpright"] = 1 }
local OVER = { game_over = true, victory = true, pause = true }

local held, held_for = nil, 0

---@param tick number
local function go(tick)
  aggro.game.pause(true)
  timeline.seek(tick)
end

local function open()
  menu.close()
  menu.open("timeline")
  go(aggro.world.tick())
end

---@param tick? number
local function close(tick)
  timeline.resume(tick)
  timeline.speed(1)
  local view = aggro.storage
  view.free_camera, view.replay, view.game_over_for, view.closing = nil, nil, nil, true
  menu.close()
end

---@param step integer
local function change_speed(step)
  for i, speed in ipairs(SPEEDS) do
    if speed == timeline.speed() then return timeline.speed(SPEEDS[i + step] or speed) end
  end
  timeline.speed(1)
end

local function back()
  if aggro.storage.replay then return menu.open("pause") end
  close(select(2, timeline.range()))
end

---@type table<string, fun()>
local COMMANDS = {}
for command, controls in pairs({
  [back] = { "escape", "pad b", "pad start" },
  [close] = { "return", "keypad enter", "pad x" },
  [bar.grab] = { "mouse left" },
  [free_camera.reset] = { "c", "pad y" },
  [function()
    aggro.game.pause(not aggro.game.pause())
  end] = { "space", "pad a" },
  [function()
    change_speed(1)
  end] = { "up", "pad dpup" },
  [function()
    change_speed(-1)
  end] = { "down", "pad dpdown" },
  [function()
    go(bar.next_mark(-1))
  end] = { ",", "pad leftshoulder" },
  [function()
    go(bar.next_mark(1))
  end] = { ".", "pad rightshoulder" },
  [function()
    go(0)
  end] = { "home" },
  [function()
    go(select(2, timeline.range()))
  end] = { "end" },
}) do
  for _, control in ipairs(controls) do
    COMMANDS[control] = command
  end
end

local stepped, shifted = 0, false -- in this frame
local was_shifted = false -- a quick Shift may be up again by the frame that has its arrow

menu.screens.timeline = {
  layout = "center",
  items = function()
    return {}
  end,
  press = function(control)
    shifted = shifted or control == "left shift" or input.control("left shift") > 0
    if STEPS[control] then
      stepped = stepped + STEPS[control] * (shifted and aggro.tick_rate or 1)
      held, held_for = control, 0
      go(aggro.world.tick() + stepped)
    elseif COMMANDS[control] then
      COMMANDS[control]()
    end
    return true
  end,
}

for _, screen in ipairs({ "pause", "game_over" }) do
  menu.add(screen, function()
    return not timeline.watching() and { label = "Rewind", choose = open } or nil
  end)
end

---A key that is held scrubs, faster and faster.
---@param dt number
local function scrub(dt)
  stepped, held_for = 0, held_for + math.min(dt, 0.1)
  shifted, was_shifted = was_shifted, input.control("left shift") > 0
  held = held and input.control(held) > 0 and held or nil
  if not held or held_for < FIRST_REPEAT then return end
  go(
    aggro.world.tick()
      + STEPS[held] * math.ceil(dt * aggro.tick_rate * math.min(held_for * held_for, 20))
  )
end

aggro.on("frame", function(frame)
  local view, top = aggro.storage, menu.current()
  local watching, anchor = timeline.watching()
  view.closing = view.closing and watching
  if watching and not top and not view.closing then -- a replay, or a menu over the timeline has closed
    view.replay = view.replay or not anchor
    menu.open("timeline")
    aggro.game.pause(not view.replay)
  end
  for _, control in ipairs(input.presses()) do
    if keys.drives("timeline", control) and top == "timeline" then
      back()
    elseif keys.drives("timeline", control) and (not top or OVER[top]) then
      open()
    end
  end
  if menu.current() ~= "timeline" then return end
  scrub(frame.dt)
  free_camera.update(frame.dt)
  ghosts.draw()
  local dragged = bar.update()
  if dragged then go(dragged) end
  bar.draw(anchor)
end)
