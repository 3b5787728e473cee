-- What is drawn over the game, as named parts that a mod may replace or set to nil.
local menu = require "view.menu"

require "view.menu.flow" -- its handler comes first, so that no frame has the HUD under the title

---@alias view.HudPart fun(player: aggro.Actor, dt: number)

local hud = {
  ---@type table<string, view.HudPart>
  parts = {
    signs = require "view.hud.signs",
    gates = require("view.quest").draw_gates,
    damage = require "view.hud.damage",
    crosshair = require "view.hud.crosshair",
    objective = require("view.quest").draw_objective,
    hints = require "view.hud.hints",
    level_title = require "view.hud.level_title",
    ending = require "view.hud.ending",
    health = require "view.hud.health",
  },
  ---From the back to the front.
  order = {
    "signs",
    "gates",
    "damage",
    "crosshair",
    "objective",
    "hints",
    "level_title",
    "ending",
    "health",
  },
}

---Adds a part in front of the others. One that has this name already is replaced where it is.
---@param name string
---@param part view.HudPart
---@param place? { behind: string } the part to draw it just before
function hud.add(name, part, place)
  if type(name) ~= "string" or type(part) ~= "function" then
    error("hud.add takes a name and a function", 2)
  end
  local at = #hud.order + 1
  hud.parts[name] = part
  for i, other in ipairs(hud.order) do
    if other == name then return end
    if place and other == place.behind then at = i end
  end
  table.insert(hud.order, at, name)
end

local ENDINGS = { game_over = true, victory = true }

aggro.on("frame", function(frame)
  local player, top, root = aggro.world.player(), menu.current()
  local ending = ENDINGS[root] and (top == root or root == "game_over")
  if not player or top and not ending then return end
  local failure -- one part's error leaves the others drawn
  for _, name in ipairs(hud.order) do
    local part = hud.parts[name]
    if part and (not top or name == "ending") then
      local ok, problem = pcall(part, player, frame.dt)
      if not ok then failure = failure or problem end
    end
  end
  if failure then error(failure, 0) end
end)

return hud
