-- The parts of `aggro` that are about the player's controls and the game around the world.
local assets = require "kernel.mods.assets"
local error_log = require "kernel.base.error_log"
local level_files = require "kernel.mods.level_files"
local listeners = require "kernel.mods.listeners"
local mods = require "kernel.mods.mods"
local namespace = require "kernel.base.namespace"
local native = require "kernel.native"
local plain = require "kernel.base.plain"
local settings = require "kernel.settings.settings"
local validate = require "kernel.base.validate"

local frontend = {}

---@return string[] names
---@return table<string, true> known
local function find_levels()
  local names, known = {}, {}
  for _, mod in ipairs(table.move(mods.list, 1, #mods.list, 2, { mods.game })) do
    local folder = mod.name .. "/assets/levels"
    for _, path in ipairs(assets.under(folder)) do
      local bare, ending = path:sub(#folder + 2):match("^(.*)%.(%w+)$")
      local name = level_files.ENDINGS[ending] and mod.name .. ":" .. bare
      if name and not known[name] then
        names[#names + 1] = name
        known[name] = true
      end
    end
  end
  return names, known
end

---@param mod kernel.Mod
---@return table
local function game_api(mod)
  local game = plain.shallow(native.game)
  game.levels = native.guard.wrap("game.levels", function()
    return (find_levels())
  end)
  game.mod_folder = native.guard.wrap("game.mod_folder", function()
    local folder = mods.user_folder("data")
    return folder and folder .. "/mods"
  end)
  game.start = native.guard.wrap_for_play("game.start", function(level)
    validate.argument("game.start", 1, "level", level, "string")
    local name, known = mods.qualify(mod, level), select(2, find_levels())
    if not known[name] then
      validate.fail("game.start: there is no level %s", validate.unknown(name, known))
    end
    native.game.start(name)
  end)
  return namespace.create("aggro.game", game)
end

---@param api table a mod's `aggro` in the simulation
function frontend.add_to_simulation(api)
  api.input = namespace.create("aggro.input", native.input)
end

---@param api table a mod's `aggro` in the view
---@param mod kernel.Mod
function frontend.add_to_view(api, mod)
  if native.game.launch() ~= "screenshot" then settings.open() end
  local input = plain.shallow(native.input)
  input.bind = native.guard.wrap_for_play("input.bind", settings.bind)
  api.input = namespace.create("aggro.input", input)
  api.game = game_api(mod)
  api.window = namespace.create("aggro.window", native.window)
  api.settings = namespace.create("aggro.settings", settings.api(mod))
end

---What the play loop calls in the view.
---@type table<string, function>
frontend.view_entries = {
  after_frame = settings.save_if_due,
  save_settings = settings.save,
  level_refused = error_log.error,
  loading = function(task, share)
    listeners.call({ name = "loading", task = task, progress = share >= 0 and share or nil })
  end,
}

return frontend
