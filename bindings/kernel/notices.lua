-- Errors and reloads, drawn over the view. This is the kernel's, so it works when a view's own
-- scripts are what is broken.
local native = require "kernel.native"
local report = require "kernel.report"

local MOST_SHOWN, MARGIN, PADDING, NOTICE_SECONDS = 3, 16, 12, 1.5

local notices = {}
local reloads, notice_left = native.ask("reloads"), 0

---@return string[] # those of both states, with the reason for a refused reload first
function notices.errors()
  local all = {}
  for _, refused in ipairs({ native.ask("refused") or false, report.refused or false }) do
    if refused then
      table.insert(all, refused .. "\nThe old code plays on. Save a fix to try again.")
    end
  end
  for _, list in ipairs({ native.ask("errors"), report.shown }) do
    table.move(list, 1, #list, #all + 1, all)
  end
  return all
end

---@param text string
---@param y number
---@param color string
---@return number # where the next goes
local function panel(text, y, color)
  local width, height = native.ui.size()
  local style = {
    size = math.min(math.max(height / 36, 12), 100),
    wrap = math.max(width - 2 * (MARGIN + PADDING), 50),
  }
  text = text:sub(1, 1000)
  local text_width, text_height = native.ui.measure(text, style)
  native.ui.rect(MARGIN, y, text_width + 2 * PADDING, text_height + 2 * PADDING, color)
  native.ui.text(text, MARGIN + PADDING, y + PADDING, style)
  return y + text_height + 2 * PADDING + MARGIN / 2
end

---@param seconds number
function notices.draw(seconds)
  local errors, y = notices.errors(), MARGIN + 0.0
  for i = 1, math.min(#errors, MOST_SHOWN) do
    y = panel(errors[i], y, "#8c1414f2")
  end
  if #errors > MOST_SHOWN then
    panel(("and %d more, on standard error"):format(#errors - MOST_SHOWN), y, "#8c1414f2")
  end
  local count = native.ask("reloads")
  reloads, notice_left = count, count > reloads and NOTICE_SECONDS or notice_left - seconds
  if notice_left > 0 and #errors == 0 then panel("Reloaded", y, "#1c6b34f2") end
end

return notices
