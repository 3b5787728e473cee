-- The end of the game: its title, text and credits, which roll if they do not fit.
local canvas = require "view.canvas"
local menu = require "view.menu"
local playthrough = require "view.playthrough"
local rules = require "game.rules"
local theme = require "view.theme"

local TOP, FOOT, WIDTH, GAP = 190, 200, 720, 36
local FADE_SECONDS, STILL_SECONDS, ROLL_SPEED = 0.6, 5, 30

---A player's mod may have levels with exits, and they are not the game's end.
---@return { title?: string, text?: string, credits?: string[] }
local function words()
  local level = aggro.world.level() or ""
  local is_own = rules.name ~= "base" and level:match("^[^:]*") == rules.name
  return (is_own or rules.place(level)) and rules.ending or { title = "Level complete" }
end

---@return { text: string, style: aggro.TextStyle, y: number, height: number }[]
---@return number height
local function column()
  local blocks, height, ending = {}, 0, words()
  local function add(text, size, color, gap)
    local style = { size = size, color = color, align = "center", wrap = WIDTH }
    local tall = select(2, canvas.measure(text == "" and " " or text, style))
    table.insert(blocks, { text = text, style = style, y = height, height = tall })
    height = height + tall + gap
  end
  if ending.text then add(ending.text, 24, theme.paper, GAP) end
  for _, line in ipairs(ending.credits or {}) do
    add(line, 19, theme.dim, 6)
  end
  return blocks, height
end

---@param age number
local function draw(age)
  local width, height = canvas.size()
  local blocks, tall = column()
  local room, ink = height - FOOT - TOP, canvas.fade(theme.ink, age / FADE_SECONDS)
  canvas.fill(ink)
  if age < FADE_SECONDS then return end
  local rolled = math.min(math.max(age - STILL_SECONDS, 0) * ROLL_SPEED, math.max(tall - room, 0))
  local lowered = math.max(room - tall, 0) / 3
  for _, block in ipairs(blocks) do
    local y = block.y - rolled + lowered
    if y < room and y + block.height > 0 then
      canvas.text(block.text, width / 2, TOP + y, block.style)
    end
  end
  canvas.rect(0, 0, width, TOP - 4, ink)
  canvas.rect(0, TOP + room, width, FOOT + 1, ink)
  local style = { size = 64, font = "bold", align = "center", color = theme.accent }
  canvas.text(canvas.fit(words().title or "The end", width - 80, style), width / 2, 80, style)
end

menu.screens.ending = {
  layout = "foot",
  closes = false,
  delay = 0.5, -- a last shot or jump chooses nothing
  backdrop = draw,
  items = function()
    local again = { label = "Play again", choose = menu.restart }
    local quit = { label = "Quit", choose = aggro.game.quit }
    return { playthrough.title_item() or again, menu.link("Levels", "levels"), quit }
  end,
}
