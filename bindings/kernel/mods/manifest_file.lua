-- Reads one mod's mod.lua.
local compiler = require "kernel.mods.compiler"
local external = require "kernel.external.external"
local game_keys = require "kernel.mods.game_keys"
local mods = require "kernel.mods.mods"
local native = require "kernel.native"
local plain = require "kernel.base.plain"
local problems = require "kernel.base.problems"
local sandbox = require "kernel.mods.sandbox"
local script_files = require "kernel.base.script_files"
local validate = require "kernel.base.validate"

local manifest_file = {}

local LONGEST_NAME = 100
local NOT_PLAIN = ": a game's manifest can hold only plain data"
local UNNAMED = "?"
local MANIFEST = {
  name = "string",
  version = "string",
  api = "number",
  title = "string",
  description = "string",
  author = "string",
  dependencies = "table",
  include = "table",
  level = "string",
  player = "string",
  demo = "string",
  standalone = "boolean",
}
local GAME_MANIFEST = plain.shallow(MANIFEST)
GAME_MANIFEST.base_view = "boolean"
for key, kind in next, game_keys.KINDS do
  GAME_MANIFEST[key] = kind
end

---@param shown string
---@param manifest table
local function check_manifest(shown, manifest)
  local kinds = manifest.levels ~= nil and GAME_MANIFEST or MANIFEST
  for key, value in native.pairs(manifest) do
    if kinds[key] or native.suggest(native.tostring(key), kinds) then
      validate.fields(shown, { [key] = value }, kinds)
    end
  end
  if manifest.levels then game_keys.check(shown, manifest) end
  if not (manifest.name or ""):find("^[%w_-]+$") or #manifest.name > LONGEST_NAME then
    validate.fail('%s needs a "name" of up to %d letters, digits, _ and -', shown, LONGEST_NAME)
  end
  if (manifest.api or 1) > native.api then
    validate.fail("%s needs api %s, and this Aggro has %d", shown, manifest.api, native.api)
  end
end

---@param path string a folder or zip
---@return table
function manifest_file.read(path)
  local shown = path .. "/mod.lua"
  validate.must(native.files.mount(path, UNNAMED))
  local text, problem = external.read(UNNAMED .. "/mod.lua")
  native.files.unmount(UNNAMED)
  if not text then error(tostring(problem):gsub("%?/mod%.lua", (shown:gsub("%%", "%%%%"))), 0) end
  local chunk = compiler.compile(text, shown, sandbox.create(mods.create("manifest", path)))
  local ok, manifest = native.guard.call(chunk)
  if not ok then problems.raise(script_files.quote(problems.of(manifest), shown, text)) end
  if type(manifest) ~= "table" then
    validate.fail(
      '%s must return a table, such as { name = "wolves", version = "1.0.0", api = 1 }',
      shown
    )
  end
  manifest = plain.shallow(manifest)
  if manifest.levels then -- its tables are read later, where none of the mod's code may run
    manifest = native.saves.unpack(validate.must(plain.pack(manifest), shown .. NOT_PLAIN))
  end
  check_manifest(shown, manifest)
  manifest.dependencies = manifest.dependencies and plain.shallow(manifest.dependencies)
  return manifest
end

---@param folder string on the host
---@return boolean # whether it has a mod.lua, in any letter case
function manifest_file.is_in(folder)
  if external.kind(folder .. "/mod.lua") == "file" then return true end
  for _, name in ipairs(external.list(folder)) do
    if name:lower() == "mod.lua" then return external.kind(folder .. "/" .. name) == "file" end
  end
  return false
end

---@param path string as the user typed it
---@return string
function manifest_file.locate(path)
  local absolute = validate.must(external.absolute(path))
  if not absolute:lower():find("%.zip$") then -- a bad zip is a broken mod, and not a wrong path
    local mounted, problem = native.files.mount(absolute, UNNAMED)
    native.files.unmount(UNNAMED)
    if not mounted then
      validate.fail("%s%s", path, problem:match(" is not a mod.*") or (": " .. problem))
    end
  end
  return absolute
end

return manifest_file
