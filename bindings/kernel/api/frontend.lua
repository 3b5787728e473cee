-- The parts of `aggro` that are about the player's controls and the game around the world.
local error_log = require "kernel.base.error_log"
local level_files = require "kernel.mods.level_files"
local listeners = require "kernel.mods.listeners"
local mods = require "kernel.mods.mods"
local namespace = require "kernel.base.namespace"
local native = require "kernel.native"
local plain = require "kernel.base.plain"
local settings = require "kernel.settings.settings"
local start_data = require "kernel.sim.levels.start_data"
local validate = require "kernel.base.validate"

local frontend = {}

---@param mod kernel.Mod
---@param found table<kernel.Mod, true> gains it, and all that it cannot do without
local function add_required(mod, found)
  found[mod] = true
  for _, wish in ipairs(mod.manifest.dependencies or {}) do
    local other = mods.named[wish:match("^%s*([%w_-]+)")]
    if other and not found[other] then add_required(other, found) end
  end
end

---@param listed? string[] the game's own, in place of its files and those of the mods that it needs
---@return string[] names
---@return table<string, true> known
local function find_levels(listed)
  local names, known, passed_over = {}, {}, {}
  local function add(name)
    if not known[name] then table.insert(names, name) end
    known[name] = true
  end
  for _, name in ipairs(listed or {}) do
    add(mods.qualify(mods.game, name))
  end
  if listed then add_required(mods.game, passed_over) end
  for _, mod in ipairs(table.move(mods.list, 1, #mods.list, 2, { mods.game })) do
    local is_offered = not (passed_over[mod] or listed and mod.name == "base")
    for _, name in ipairs(is_offered and level_files.of(mod) or {}) do
      add(name)
    end
  end
  return names, known
end

---@return table
local function game_manifest()
  return plain.copy(mods.game.manifest)
end

---@param mod kernel.Mod
---@param call string
---@param afresh? true every mod's storage is emptied first
---@return function
local function starter(mod, call, afresh)
  return native.guard.wrap_for_play(call, function(level, data)
    validate.argument(call, 1, "level", level, "string")
    local name, known = mods.qualify(mod, level), select(2, find_levels())
    if not (known[name] or select(2, find_levels(mods.game.manifest.levels))[name]) then
      validate.fail("%s: there is no level %s", call, validate.unknown(name, known))
    end
    local options = { data = start_data.pack(call, data), afresh = afresh }
    native.game.start(name .. "\0" .. (next(options) and native.saves.pack(options) or ""))
  end)
end

---@param mod kernel.Mod
---@return table
local function game_api(mod)
  local game = plain.shallow(native.game)
  game.levels = native.guard.wrap("game.levels", function()
    return (find_levels(mods.game.manifest.levels))
  end)
  game.mod_folder = native.guard.wrap("game.mod_folder", function()
    local folder = mods.user_folder("data")
    return folder and folder .. "/mods"
  end)
  game.start = starter(mod, "game.start")
  game.new = starter(mod, "game.new", true)
  return namespace.create("aggro.game", game)
end

---@param api table a mod's `aggro` in the simulation
function frontend.add_to_simulation(api)
  api.input = namespace.create("aggro.input", native.input)
  api.manifest = game_manifest
end

---@param api table a mod's `aggro` in the view
---@param mod kernel.Mod
function frontend.add_to_view(api, mod)
  if native.game.launch() ~= "screenshot" then settings.open() end
  local input = plain.shallow(native.input)
  input.bind = native.guard.wrap_for_play("input.bind", settings.bind)
  api.input = namespace.create("aggro.input", input)
  api.game = game_api(mod)
  api.manifest = game_manifest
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
