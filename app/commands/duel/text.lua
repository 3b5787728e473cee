-- A duel's report, for a terminal.
local native = require "kernel.native"
local terminal = require "kernel.base.terminal"

local text = {}

---@param cell string
---@return integer
local function width_of(cell)
  return utf8.len(cell) or #cell
end

---@param section kernel.Section
local function print_table(section)
  local widths = {}
  for _, row in ipairs(section.rows) do
    for i, cell in ipairs(row) do
      widths[i] = math.max(widths[i] or 0, width_of(cell))
    end
  end
  terminal.print("\n%s", section.title)
  for _, row in ipairs(section.rows) do
    local cells = {}
    for i, cell in ipairs(row) do
      cells[i] = cell:gsub("%c", "?") .. (" "):rep(row[i + 1] and widths[i] - width_of(cell) or 0)
    end
    terminal.print("  %s", table.concat(cells, "   "))
  end
end

---@param summary kernel.Summary
function text.print(summary)
  terminal.print("%s\n%s", summary.title, table.concat(summary.facts, "\n"))
  for _, section in ipairs(summary.sections) do
    print_table(section)
  end
  for _, notes in ipairs(summary.notes) do
    terminal.print("\n%s%s", notes.title, notes.items[1] and "" or ": none")
    for _, item in ipairs(notes.items) do
      terminal.print("  %s", (item.text:gsub("\n", "\n  ")))
      if item.command then terminal.print("    %s", item.command) end
    end
  end
end

---For when standard output is another program's.
---@param summary kernel.Summary
function text.log_errors(summary)
  for _, notes in ipairs(summary.notes) do
    for _, item in ipairs(notes.errors and notes.items or {}) do
      if item.command then native.log(item.text) end -- the rest were shown as the mods loaded
    end
  end
end

return text
