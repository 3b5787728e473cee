-- Mods' own fonts in `aggro.ui`.
local assets = require "kernel.mods.assets"
local error_log = require "kernel.base.error_log"
local mods = require "kernel.mods.mods"
local native = require "kernel.native"
local places = require "kernel.base.places"
local problems = require "kernel.base.problems"
local validate = require "kernel.base.validate"

local BUILT_IN = { regular = true, bold = true, mono = true }
local REGULAR_FACE = 0

local fonts = {}

local faces = {} ---@type table<kernel.Mod, table<string, integer>> by who asked, and the name

---@return kernel.Mod[] # the game is there twice
local function game_first()
  return table.move(mods.list, 1, #mods.list, 2, { mods.game })
end

---A library draws with the name that it was given, so a bare name may be any mod's.
---@param mod kernel.Mod
---@param name string
---@return string? path
function fonts.find(mod, name)
  local path = assets.find(mod, name)
  for _, other in ipairs(game_first()) do
    path = path or assets.find(other, name)
  end
  return path
end

---Reads each font again when it is next used. Any mod's font may stand in for a missing character.
---@param preferred? string the path of the one to try first
function fonts.reset(preferred)
  local paths = { preferred }
  for _, mod in ipairs(game_first()) do
    for _, path in ipairs(assets.under(mod.name .. "/assets/fonts")) do
      if native.files.holds(path) == "font" then table.insert(paths, path) end
    end
  end
  faces = {}
  native.ui.reset_fonts(table.unpack(paths))
end

---A font that cannot be had is reported once, and the regular one is used.
---@param mod kernel.Mod
---@param name string
---@return integer
local function open(mod, name)
  local path = fonts.find(mod, name)
  local face, problem
  if path then
    face, problem = native.ui.open_font(path)
  else
    problem = assets.missing(mod, name, "font")
  end
  if problem then error_log.error(problems.at(places.caller(), problem)) end
  return face or REGULAR_FACE
end

---@param call string
---@param mod kernel.Mod
---@param style any
---@return integer? # nil for a built-in font
local function face_of(call, mod, style)
  local name = type(style) == "table" and style.font
  if not name or BUILT_IN[name] then return nil end
  faces[mod] = faces[mod] or {}
  if not faces[mod][name] then
    if type(name) ~= "string" or native.files.holds(name) ~= "font" then
      local expected = '"regular", "bold", "mono" or a file such as "fonts/mine.ttf"'
      validate.fail("%s: font must be %s, not %s", call, expected, validate.show(name))
    end
    faces[mod][name] = open(mod, name)
  end
  return faces[mod][name]
end

---@param ui table a mod's `aggro.ui`
---@param mod kernel.Mod
function fonts.add_to_ui(ui, mod)
  ui.open_font = nil
  ui.reset_fonts = nil
  ui.text = native.guard.wrap("ui.text", function(text, x, y, style)
    return native.ui.text(text, x, y, style, face_of("ui.text", mod, style))
  end)
  ui.measure = native.guard.wrap("ui.measure", function(text, style)
    return native.ui.measure(text, style, face_of("ui.measure", mod, style))
  end)
end

return fonts
