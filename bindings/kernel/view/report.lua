-- What is on the screen, for a driver that has launched the game.
local error_log = require "kernel.base.error_log"
local mods = require "kernel.mods.mods"
local native = require "kernel.native"
local validate = require "kernel.base.validate"

local report = {}

local SCREEN = { name = "string", items = "table", selected = "number" }

local menu, texts, errors_told = {}, {}, 0

-- This comes before any mod has its `aggro`, or any file of the user's is opened.
mods.stand_in_home = native.ask("stand_in_home")
if mods.stand_in_home then
  local draw_text = native.ui.text
  function native.ui.text(text, ...)
    if texts[#texts] ~= text and text ~= "" then texts[#texts + 1] = native.tostring(text) end
    return draw_text(text, ...)
  end
end

function report.begin_frame()
  if not mods.stand_in_home then return end
  menu, texts = {}, {}
end

---@param api table a mod's `aggro` in the view
function report.add_to_view(api)
  api.game.describe_screen = native.guard.wrap("game.describe_screen", function(screen)
    validate.argument("game.describe_screen", 1, "screen", screen, "table")
    validate.fields("game.describe_screen", screen, SCREEN)
    menu = { name = screen.name, selected = screen.selected, items = {} }
    for i, label in ipairs(screen.items or {}) do
      menu.items[i] = native.tostring(label)
    end
  end)
end

---@return string # packed, with the errors since the last
function report.take()
  local errors = {}
  for i = errors_told + 1, #error_log.errors do
    local problem = error_log.errors[i]
    table.insert(errors, { file = problem.file, line = problem.line, text = problem.text })
  end
  errors_told = #error_log.errors
  return native.saves.pack({
    name = menu.name,
    items = menu.items or {},
    selected = menu.selected,
    texts = texts,
    errors = errors,
  })
end

return report
