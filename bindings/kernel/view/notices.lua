-- Errors and reloads, drawn over the view. This is the kernel's, so it works when a view's own
-- scripts are what is broken.
local error_log = require "kernel.base.error_log"
local native = require "kernel.native"

local MOST_SHOWN = 3
local MOST_LINES = 7
local NOTICE_SECONDS = 1.5
local RED = "#8c1414f2"
local GREEN = "#1c6b34f2"
local YELLOW = "#ffe08a"

local PLAYER_SECONDS = 10

local notices = {}
local showing_for, last_count = 0.0, 0
local reloads = native.ask("reloads")
local notice = ""
local notice_left = 0.0

---Shows something for a while, and writes it to standard error.
---@param text string
function notices.tell(text)
  notice, notice_left = text, 4 * NOTICE_SECONDS
  native.log(text)
end

---@return { message: string, count: integer }[] # both states', after any refusal of a reload
local function gather()
  local all, refused = {}, native.ask("refused")
  if refused then
    all[1] = { message = refused .. "\nThe old code plays on. Save a fix to try again.", count = 1 }
  end
  for _, list in ipairs({ native.ask("errors"), error_log.shown }) do
    table.move(list, 1, #list, #all + 1, all)
  end
  return all
end

---@return string[]
function notices.errors()
  return error_log.messages(gather())
end

---@param text string
---@return { text: string, color: string, y?: number }[]
local function lines_of(text)
  local lines = {}
  for line in text:sub(1, 1000):gmatch("[^\n]+") do
    local color = not lines[1] and "#ffffff" or line:find("^  %d+ | ") and YELLOW or "#f0c8c8"
    if #lines < MOST_LINES then table.insert(lines, { text = line, color = color }) end
  end
  return lines
end

---@param text string
---@param y number
---@param paper string
---@param count? integer
---@return number # where the next goes
local function panel(text, y, paper, count)
  local width, height = native.ui.size()
  local size = math.min(math.max(height / 42, 12), 100)
  local badge = count and count > 1 and ("× %d"):format(count)
  local style = { size = size, font = "mono", wrap = math.max(width - 11 * size, 50) }
  local lines = lines_of(text)
  local widest = 0
  local tall = 0
  for _, line in ipairs(lines) do
    local line_width, line_height = native.ui.measure(line.text, style)
    line.y = tall
    widest = math.max(widest, line_width)
    tall = tall + line_height
  end
  local full = widest + 2 * size + (badge and native.ui.measure(badge, style) + size or 0)
  native.ui.rect(size, y, full, tall + size, paper)
  for _, line in ipairs(lines) do
    style.color = line.color
    native.ui.text(line.text, 2 * size, y + size / 2 + line.y, style)
  end
  style.color = YELLOW
  if badge then native.ui.text(badge, widest + 3 * size, y + size / 2, style) end
  return y + tall + 1.5 * size
end

---@param seconds number
function notices.draw(seconds)
  local errors = gather()
  local y = 16.0
  showing_for, last_count = #errors == last_count and showing_for + seconds or 0, #errors
  if not native.dev and showing_for > PLAYER_SECONDS then -- a player cannot mend them
    errors = {}
  end
  for i = 1, math.min(#errors, MOST_SHOWN) do
    y = panel(errors[i].message, y, RED, errors[i].count)
  end
  if #errors > MOST_SHOWN then
    y = panel(("and %d more, on standard error"):format(#errors - MOST_SHOWN), y, RED)
  end
  local count = native.ask("reloads")
  if count > reloads then
    notice, notice_left = "Reloaded", NOTICE_SECONDS
  end
  reloads, notice_left = count, notice_left - seconds
  if notice_left > 0 then panel(notice, y, GREEN) end
end

return notices
