-- "Why did it do that?": picks an actor, and shows what it knows and what holds it back.
local canvas = require "view.canvas"
local keys = require "view.keys"
local menu = require "view.menu"
local overlays = require "view.tools.inspector.overlays"
local pages = require "view.tools.inspector.pages"
local panel = require "view.tools.inspector.panel"
local gizmos = require "view.tools.inspector.gizmos"
local why = require "view.tools.inspector.why"

---@class view.Inspection It is in storage, so that it outlives reloads.
---@field open? boolean
---@field id? integer And not a handle, since a rewind brings removed actors back.
---@field type? string
---@field page integer
---@field first integer The first row in view.
---@field shown table<string, boolean> The overlays, by name.
---@field frozen? boolean The inspector paused the game.
---@field watching? boolean

local debug, input = aggro.debug, aggro.input

local inspector = {
  pointer_taken = false, -- another tool sets this while clicks are its own
}

local NEAR_MISS, NEAR_RANGE = 48, 60 -- canvas units, and metres

---@return view.Inspection
local function state()
  aggro.storage.inspection = aggro.storage.inspection or { page = 1, first = 1, shown = {} }
  return aggro.storage.inspection
end

---Opens the panel on an actor, or with nil closes it.
---@param actor? aggro.Actor
function inspector.select(actor)
  if not debug.enabled then return end
  local view = state()
  view.open, view.first = actor ~= nil, 1
  view.id, view.type = actor and actor:id(), actor and actor:type()
end

---@return aggro.Actor? # nil too while it is not in the level
function inspector.selected()
  local view = state()
  local actor = debug.enabled and view.id and debug.find(view.id)
  -- In a fight that went differently after a rewind, the id may be another's.
  return actor and actor:type() == view.type and actor or nil
end

---The actor at a place on the canvas, or else an enemy in plain view that is nearly there.
---@param x number
---@param y number
---@return aggro.Actor?
function inspector.pick(x, y)
  if not debug.enabled then return nil end
  local best, least = debug.pick(x * canvas.scale(), y * canvas.scale()), NEAR_MISS
  for _, actor in ipairs(best and {} or aggro.world.near(debug.eye(), NEAR_RANGE)) do
    local middle = (actor:position() + actor:eye()) / 2
    local at_x, at_y = canvas.project(middle)
    local miss = at_x and vec3(at_x - x, at_y - y, 0):length() or math.huge
    local wanted = miss < least and actor:state() and actor ~= aggro.world.player()
    if wanted and not aggro.physics.raycast(debug.eye(), middle, { actors = false }) then
      best, least = actor, miss
    end
  end
  return best
end

---Where the panel lies on the canvas; nothing while it is closed.
---@return number? x
---@return number? y
---@return number? width
---@return number? height
function inspector.panel()
  if debug.enabled and state().open then return panel.place() end
end

---@param x number
---@param y number
---@return boolean
function inspector.covers(x, y)
  local left, top, width, height = inspector.panel()
  return left ~= nil and x >= left and x <= left + width and y >= top and y <= top + height
end

if not debug.enabled then return inspector end

input.action("inspect", { "f2" })
input.action("inspector_page", { "f3" })
input.action("inspector_freeze", { "f4" })

---@param view view.Inspection
---@param frozen boolean
local function freeze(view, frozen)
  view.frozen = frozen
  aggro.game.pause(frozen)
  input.capture(not frozen)
end

---@return number x
---@return number y
local function aim()
  local width, height = canvas.size()
  if input.capture() then return width / 2, height / 2 end
  local x, y = input.pointer()
  return x / canvas.scale(), y / canvas.scale()
end

---@param view view.Inspection
local function pick_or_close(view)
  local actor = not inspector.covers(aim()) and inspector.pick(aim()) or nil
  local again = view.open and (not actor or actor:id() == view.id)
  inspector.select(not again and actor or nil)
  view.open = not again
  if again and view.frozen then freeze(view, false) end
end

---@param view view.Inspection
---@param control string
local function press(view, control)
  if keys.drives("inspect", control) then pick_or_close(view) end
  if keys.drives("inspector_freeze", control) and (view.frozen or not aggro.game.pause()) then
    freeze(view, not view.frozen)
    view.open = view.open or view.frozen
  end
  if not view.open then return end
  if keys.drives("inspector_page", control) then
    view.page, view.first = view.page % #pages + 1, 1
  end
  for _, overlay in ipairs(overlays.list) do
    if keys.drives(overlay.action, control) then
      view.shown[overlay.name] = not view.shown[overlay.name]
    end
  end
end

---@param view view.Inspection
local function take_pointer(view)
  local x, y = aim()
  if input.capture() or inspector.covers(x, y) then
    view.first = view.first - 3 * math.floor(input.wheel() + 0.5)
  end
  if input.capture() or inspector.pointer_taken or y > panel.bottom() then return end
  for _, control in ipairs(input.presses()) do
    if control == "mouse left" and inspector.covers(x, y) then
      panel.click(x, y)
    elseif control == "mouse left" and aggro.game.pause() then
      local actor = inspector.pick(x, y)
      if actor then inspector.select(actor) end
    end
  end
end

local function run()
  if (menu.current() or "timeline") ~= "timeline" then return end
  local view = state()
  view.frozen = view.frozen and aggro.game.pause() and not menu.current()
  if view.frozen then input.capture(false) end -- a camera's script may take the mouse at a click
  for _, control in ipairs(input.presses()) do
    press(view, control)
  end
  take_pointer(view)
  local actor = inspector.selected()
  -- While it is closed, another mod's tool may do the watching.
  if view.open or view.watching then debug.watch(actor) end
  view.watching = view.open
  if not view.open then return end
  gizmos.begin(menu.current() and panel.bottom())
  if actor then why.draw(actor) end
  local page = pages[view.page]
  if actor and page and page.draw then page.draw(actor) end
  overlays.draw(view.shown, actor)
  gizmos.finish()
  panel.draw(view, actor)
end

-- Added on the first frame, it comes after whichever script places the camera.
local waiting
waiting = aggro.on("frame", function()
  waiting.cancel()
  aggro.on("frame", run)
  run()
end)

return inspector
