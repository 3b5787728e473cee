-- The inspector's panel: who it is, the pages' tabs, one page, and the overlays' switches.
local canvas = require "view.canvas"
local keys = require "view.keys"
local overlays = require "view.tools.inspector.overlays"
local pages = require "view.tools.inspector.pages"
local rows = require "view.tools.inspector.rows"
local theme = require "view.theme"
local format = require "view.tools.inspector.format"

local panel = {}

local WIDTH, MARGIN, PADDING, TIMELINE_SHARE = 380, 10, 14, 0.22
local HEAD, TABS, FOOT, CHIP = 70, 28, 84, 22

---Where each button was last drawn.
---@type { x: number, y: number, width: number, press: fun(index: integer), index: integer }[]
local buttons = {}

---@return number # below this lies the timeline
function panel.bottom()
  return select(2, canvas.size()) * (1 - TIMELINE_SHARE)
end

---@return number x
---@return number y
---@return number width
---@return number height
function panel.place()
  return canvas.size() - WIDTH - MARGIN, MARGIN, WIDTH, panel.bottom() - 2 * MARGIN
end

---@param x number
---@param y number
function panel.click(x, y)
  for _, button in ipairs(buttons) do
    local across, down = x - button.x, y - button.y
    if across >= 0 and across < button.width and down >= 0 and down < CHIP then
      button.press(button.index)
    end
  end
end

---Buttons side by side, each as wide as its share of the words.
---@param labels string[]
---@param lit table<integer, boolean>
---@param box { x: number, y: number, width: number, size: number }
---@param press fun(index: integer)
local function draw_chips(labels, lit, box, press)
  local style, spare, x = { size = box.size, font = "bold", align = "center" }, box.width, box.x
  for _, label in ipairs(labels) do
    spare = spare - canvas.measure(label, style)
  end
  for index, label in ipairs(labels) do
    local width = canvas.measure(label, style) + spare / #labels
    canvas.slab(x + 1.5, box.y, width - 3, CHIP, lit[index] and theme.accent or "#ffffff14")
    style.color = lit[index] and theme.ink or theme.dim
    canvas.text(label, x + width / 2, box.y + (CHIP - box.size) / 2, style)
    buttons[#buttons + 1] = { x = x, y = box.y, width = width, press = press, index = index }
    x = x + width
  end
end

---@param actor aggro.Actor
---@param x number
---@param y number
---@param width number
local function draw_head(actor, x, y, width)
  local title, health = { size = 21, font = "bold" }, actor:health()
  local used = canvas.text(canvas.fit(actor:type(), width - 90, title), x, y + 10, title) + 8
  local name, small =
    ("#%d  %s"):format(actor:id(), actor.props.name or ""), { size = 16, color = theme.dim }
  canvas.text(canvas.fit(name, width - used, small), x + used, y + 14, small)
  local style = { size = 17, font = "bold", color = theme.accent }
  used = canvas.text(canvas.fit(actor:state() or "no state", width - 210, style), x, y + 39, style)
  local since = ("for %.1f s"):format(actor:state_time())
  canvas.text(since, x + used + 8, y + 41, { size = 14, color = theme.dim })
  if not health then return end
  local share, left = math.min(health / actor.props.health, 1), x + width - 110
  canvas.slab(left, y + 39, 110, 18, "#00000070")
  canvas.slab(left, y + 39, 110 * share, 18, share > 0.3 and theme.health or theme.danger)
  local text = format.number(health) .. " / " .. format.number(actor.props.health)
  local centred = { size = 14, font = "bold", align = "center", shadow = theme.ink }
  canvas.text(text, left + 55, y + 41, centred)
end

---@param action string
---@return string
local function key_for(action)
  return keys.label(keys.of(action)[1] or "-")
end

---@param view view.Inspection
---@param x number
---@param y number
---@param width number
local function draw_foot(view, x, y, width)
  local across = math.ceil(#overlays.list / 2)
  for row = 0, 1 do
    local labels, lit = {}, {}
    for index = 1, math.min(across, #overlays.list - row * across) do
      local overlay = overlays.list[row * across + index]
      labels[index] = key_for(overlay.action) .. " " .. overlay.name
      lit[index] = view.shown[overlay.name]
    end
    local box = { x = x, y = y + 6 + row * (CHIP + 4), width = width, size = 12 }
    draw_chips(labels, lit, box, function(index)
      view.shown[overlays.list[row * across + index].name] = not lit[index]
    end)
  end
  local help = ("%s pick or close   ·   %s next page"):format(
    key_for("inspect"),
    key_for("inspector_page")
  )
  if view.frozen or not aggro.game.pause() then
    help = ("%s   ·   %s %s"):format(
      help,
      key_for("inspector_freeze"),
      view.frozen and "play on" or "freeze"
    )
  end
  canvas.text(help, x + width / 2, y + 62, { size = 14, color = theme.dim, align = "center" })
end

---@param view view.Inspection
---@return view.Row[]
local function nobody(view)
  local how = aggro.input.capture() and "Aim at an actor and press " .. key_for("inspect") .. "."
    or "Click an actor."
  if not view.id then return { { text = how } } end
  local gone = ("%s #%d is not in the level now. Rewind to bring it back."):format(
    view.type,
    view.id
  )
  return { { text = gone }, { text = how, color = theme.dim } }
end

---@param view view.Inspection
---@param actor? aggro.Actor
function panel.draw(view, actor)
  local left, top, wide, height = panel.place()
  local x, width, names = left + PADDING, wide - 2 * PADDING, {}
  buttons, view.page = {}, math.min(view.page, #pages)
  canvas.rect(left, top, wide, height, canvas.fade(theme.ink, 0.97), { radius = 8 })
  draw_foot(view, x, top + height - FOOT, width)
  local box = { x = x, y = top + HEAD + TABS, width = width, height = height - HEAD - TABS - FOOT }
  if not actor then
    canvas.text("Inspector", x, top + 10, { size = 21, font = "bold" })
    box.y = top + 46
    rows.draw(nobody(view), 1, box)
    return
  end
  draw_head(actor, x, top, width)
  for index, page in ipairs(pages) do
    names[index] = page.name
  end
  local tabs = { x = x, y = top + HEAD, width = width, size = 15 }
  draw_chips(names, { [view.page] = true }, tabs, function(index)
    view.page, view.first = index, 1
  end)
  view.first = rows.draw(pages[view.page].rows(actor), view.first, box)
end

return panel
