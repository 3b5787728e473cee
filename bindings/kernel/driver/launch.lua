-- `aggro.sim.launch`: a driver starts the game as a player would, and works its menus. The view
-- runs offscreen, with a temporary folder in place of the user's.
local assets = require "kernel.mods.assets"
local error_log = require "kernel.base.error_log"
local external = require "kernel.external.external"
local mods = require "kernel.mods.mods"
local native = require "kernel.native"
local validate = require "kernel.base.validate"

local launch = {
  home = nil, ---@type string? that folder, while the game is launched
}

local LONGEST_DELAY = 3 * native.tick_rate -- before a screen shows
local MOST_TICKS_PER_FRAME = 15

local ticks_per_frame, unseen_ticks = 1, 0

---@param call string
local function check_launched(call)
  if not launch.home then validate.fail("%s: call aggro.sim.launch first", call) end
end

---The view's errors become the driver's.
---@return aggro.Screen
local function report()
  local bytes, quit = native.launch.report()
  local screen = native.saves.unpack(bytes)
  local quiet = error_log.quiet
  error_log.quiet = true -- the view has written them out
  for _, problem in ipairs(screen.errors) do
    error_log.error(problem)
  end
  error_log.quiet = quiet
  screen.errors, screen.quit = nil, quit
  return screen
end

---A second launch finds the saves and settings of the first.
---@param options? { ticks_per_frame?: integer }
function launch.launch(options)
  validate.argument("sim.launch", 1, "options", options or {}, "table")
  validate.fields("sim.launch", options or {}, { ticks_per_frame = "number" })
  local ticks = options and options.ticks_per_frame or 1
  if ticks % 1 ~= 0 or ticks < 1 or ticks > MOST_TICKS_PER_FRAME then
    local problem = "sim.launch: ticks_per_frame must be a whole number from 1 to %d, not %s"
    validate.fail(problem, MOST_TICKS_PER_FRAME, validate.show(ticks))
  end
  ticks_per_frame, unseen_ticks = ticks, 0
  if launch.home then report() end
  local home = launch.home or os.tmpname()
  if not launch.home then os.remove(home) end -- it is made again, as a folder, when it is needed
  launch.home = home
  mods.clear_storage()
  local opened, problem = pcall(native.launch.open)
  if not opened then
    launch.home = nil
    error(problem, 0)
  end
  native.launch.frame()
end

---A driver's step, which in a launched game may be a whole frame.
function launch.tick()
  if not launch.home then return external.tick() end
  unseen_ticks = (unseen_ticks + 1) % ticks_per_frame
  native.launch.frame(nil, unseen_ticks == 0 and ticks_per_frame or 0)
end

---Closes the view, if there is one, and removes what it wrote.
function launch.finish()
  local home = launch.home
  if not home then return end
  report()
  native.launch.close()
  launch.home = nil
  for _, path in ipairs(assets.under(home)) do
    while #path >= #home do
      os.remove(path) -- a folder goes with the last of its files
      path = path:match("^(.*)/")
    end
  end
end

---@return aggro.Screen
function launch.screen()
  check_launched("sim.screen")
  return report()
end

---The second frame carries out what the first asked for, such as a change of level.
---@param control string
function launch.press(control)
  validate.argument("sim.press", 1, "control", control, "string")
  check_launched("sim.press")
  native.launch.frame(control)
  native.launch.frame()
end

---@return aggro.Screen
local function wait_for_items()
  for _ = 1, LONGEST_DELAY do
    local screen = report()
    if screen.items[1] then return screen end
    native.launch.frame()
  end
  return validate.fail("sim.choose: no menu is open")
end

---@param label string
function launch.choose(label)
  validate.argument("sim.choose", 1, "label", label, "string")
  check_launched("sim.choose")
  local screen = wait_for_items()
  for _ = 1, #screen.items do
    if screen.items[screen.selected] == label then return launch.press("return") end
    native.launch.frame("down")
    screen = report()
  end
  local labels = table.concat(screen.items, '", "')
  validate.fail(
    'sim.choose: "%s" is not a choice in %s, which has "%s"',
    label,
    screen.name,
    labels
  )
end

return launch
