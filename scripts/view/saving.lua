-- Quick save and quick load, and the notice that says how any save or load went.
local canvas = require "view.canvas"
local keys = require "view.keys"
local menu = require "view.menu"
local theme = require "view.theme"

local input = aggro.input
input.action("quick_save", { "f5" })
input.action("quick_load", { "f9" })

local GOOD_SECONDS, BAD_SECONDS, FADE_SECONDS, MOST_LINES, WIDEST = 2, 10, 0.3, 5, 760

-- Another screen may have a use of its own for the keys.
local OPEN_TO_KEYS = { title = true, pause = true, game_over = true, victory = true }

local saving = {}

---@param slot string
---@return string
function saving.label(slot)
  if slot == "quick" then return "Quick save" end
  if slot == "auto" then return "Autosave" end
  if slot:find("^%d+$") then return aggro.text.translate("Slot {number}", { number = slot }) end
  return keys.title(slot)
end

---A save of a dead player would only put a good one out of reach.
---@return boolean
function saving.allowed()
  local player = aggro.world.player()
  return not player or player:alive()
end

---@param label string
---@return view.Item? # one that loads the newest good save, if there is one
function saving.latest_item(label)
  for _, save in ipairs(aggro.game.saves()) do
    local function choose()
      aggro.game.load(save.slot)
    end
    if not save.problem then return { label = label, choose = choose } end
  end
end

---@param title string
---@param color string
---@param lines string[]
local function tell(title, color, lines)
  local shown = table.move(lines, 1, MOST_LINES, 1, {})
  if #lines > MOST_LINES then
    shown[MOST_LINES] =
      aggro.text.translate("And {count} more.", { count = #lines - MOST_LINES + 1 })
  end
  aggro.storage.save_notice =
    { title = title, color = color, lines = shown, left = lines[1] and BAD_SECONDS or GOOD_SECONDS }
end

---@param title string
---@param problem string
local function refuse(title, problem)
  tell(title, theme.danger, { problem:gsub("^cannot save: ", ""):gsub("^%l+ ", keys.title) .. "." })
end

aggro.on("saved", function(event)
  if event.problem then return refuse("Not saved", event.problem) end
  tell("Saved", theme.health, {})
end)

aggro.on("loaded", function(event)
  if event.problem then
    local values = { save = aggro.text.translate(saving.label(event.slot)) }
    return refuse(aggro.text.translate("{save} was not loaded", values), event.problem)
  end
  tell("Loaded", event.warnings[1] and theme.accent or theme.health, event.warnings)
  menu.close()
end)

function saving.take_keys()
  local top, root = menu.current()
  if top and not OPEN_TO_KEYS[top] then return end
  if input.pressed("quick_load") then
    aggro.game.load("quick")
  elseif input.pressed("quick_save") and root ~= "title" then
    if saving.allowed() then return aggro.game.save("quick") end
    refuse("Not saved", "The player is dead")
  end
end

---@return { title: string, color: string, lines: string[], left: number }? # the latest
function saving.notice()
  return aggro.storage.save_notice
end

---@param dt number
function saving.draw(dt)
  local notice = saving.notice()
  if not notice or notice.left <= 0 then return end
  notice.left = notice.left - dt
  local opacity = math.max(0, math.min(notice.left / FADE_SECONDS, 1))
  local head = { size = 22, font = "bold", color = canvas.fade(notice.color, opacity) }
  local body = { size = 18, color = canvas.fade(theme.paper, opacity) }
  local width, height, texts, tops = canvas.measure(notice.title, head), 30, {}, {}
  for i, line in ipairs(notice.lines) do
    texts[i], tops[i] = canvas.fit(line, 3 * WIDEST, { size = body.size }), height
    body.wrap = WIDEST
    local line_width, line_height = canvas.measure(texts[i], body)
    width, height = math.max(width, line_width), height + line_height + 4
  end
  local x, y = (canvas.size() - width) / 2, 84
  canvas.rect(
    x - 22,
    y - 12,
    width + 44,
    height + 18,
    canvas.fade(theme.ink, 0.95 * opacity),
    { radius = 8 }
  )
  canvas.text(notice.title, x, y, head)
  for i, text in ipairs(texts) do
    canvas.text(text, x, y + tops[i], body)
  end
end

return saving
