-- The console, over the view. It is the kernel's, so it works whatever a game's own scripts do.
local Prompt = require "kernel.view.prompt"
local external = require "kernel.external.external"
local mods = require "kernel.mods.mods"
local native = require "kernel.native"

local MOST_LINES = 500
local MOST_OFFERED = 60
local PAPER = "#16141cf2"
local TYPED = "#ffd479"
local ANSWER = "#ffffff"
local FAILURE = "#ff8a80"
local FAINT = "#9a96ac"

local console = {}
local lines = { { text = "Lua, in the live world. Try help, or spawn chicken.", color = FAINT } }
local scrolled, blink = 0, 0.0
local prompt ---@type kernel.Prompt

---@return string?
local function history_path()
  local folder = mods.user_folder("state")
  return folder and folder .. "/console-history"
end

---@return string[]
local function read_history()
  local path, history = history_path(), {}
  for line in (path and external.read(path) or ""):gmatch("[^\n]+") do
    table.insert(history, line)
  end
  return history
end

---@param text string
---@param color string
local function add(text, color)
  table.insert(lines, { text = text, color = color })
  if #lines > MOST_LINES then table.remove(lines, 1) end
  scrolled = 0
end

local function submit()
  local line, path = prompt:take(), history_path()
  if not line:find("%S") then return end
  if path then native.files.write(path, table.concat(prompt.history, "\n") .. "\n") end
  add("> " .. line, TYPED)
  native.console.evaluate(line)
  for _, answer in ipairs(native.ask("console_output")) do
    add(answer.text, answer.failed and FAILURE or ANSWER)
  end
end

local function complete()
  local found = native.ask("completions", prompt.before)
  local names = found.names
  if not names[1] then return end
  local first = names[1]
  local last = names[#names]
  local shared = #found.start
  while shared < #first and first:byte(shared + 1) == last:byte(shared + 1) do
    shared = shared + 1
  end
  prompt:insert(first:sub(#found.start + 1, shared))
  if names[2] then add(table.concat(names, "  ", 1, math.min(#names, MOST_OFFERED)), FAINT) end
  if #names > MOST_OFFERED then add(("and %d more"):format(#names - MOST_OFFERED), FAINT) end
end

---@param key string
local function press(key)
  if key == "return" or key == "keypad enter" then
    submit()
  elseif key == "tab" then
    complete()
  elseif key == "escape" then
    native.console.open(false)
  elseif key == "pageup" or key == "pagedown" then
    scrolled = math.max(0, math.min(#lines - 1, scrolled + (key == "pageup" and 5 or -5)))
  else
    prompt:press(key)
  end
end

local function draw()
  local ui = native.ui
  local width, height = ui.size()
  local size = math.min(math.max(height / 40, 12), 100)
  local top, y = height * 0.6, height - 1.75 * size
  local style = { size = size, font = "mono", color = TYPED }
  ui.rect(0, top, width, height - top, PAPER)
  local cursor = ui.measure("> " .. prompt.before, style)
  local x = math.min(size, width - 2 * size - cursor)
  ui.text("> " .. prompt.before .. prompt.after, x, y, style)
  if blink % 1 < 0.6 then ui.rect(x + cursor, y, 2, size, ANSWER) end
  style.wrap = math.max(width - 2 * size, 50)
  y = y - size / 2
  for i = #lines - scrolled, 1, -1 do
    style.color = lines[i].color
    y = y - select(2, ui.measure(lines[i].text, style))
    if y < top and i < #lines - scrolled then break end
    ui.text(lines[i].text, size, y, style)
  end
end

---@param seconds number
function console.frame(seconds)
  blink = blink + seconds
  for text, is_key in native.console.typed do
    prompt, blink = prompt or Prompt.new(read_history()), 0
    if is_key then
      press(text)
    else
      prompt:insert(text)
    end
  end
  if prompt and native.console.open() then draw() end
end

return console
