-- Checks that a name leads to a file, spelt as it is on disk, which can be read.
local assets = require "kernel.mods.assets"
local external = require "kernel.external.external"
local findings = require "commands.check.findings"
local level_files = require "kernel.mods.level_files"
local mods = require "kernel.mods.mods"
local modules = require "kernel.mods.modules"
local native = require "kernel.native"
local places = require "kernel.base.places"
local problems = require "kernel.base.problems"

local file_checks = {}

local ASSETS = { model = true, sound = true, image = true, font = true }

---@param name string
---@return string
function file_checks.ending(name)
  return (name:match("%.(%w+)$") or ""):lower()
end

---@param name string
---@return string? # "model", "sound", "image" or "font"
local function kind_of(name)
  local ending = file_checks.ending(name)
  local kind = ending == "fbx" and "model" or native.files.holds("a." .. ending)
  return ASSETS[kind] and kind or nil
end

---Whether a string is an asset's name, and not a sentence, a format or a part of a name.
---@param text string
---@return boolean
function file_checks.looks_like_asset(text)
  return text:find("^[%w_:-]+/[^%%*\n%z]*[^/%%*%z]%.%w+$") ~= nil
    and kind_of(text) ~= nil
    and not text:find("://", 1, true)
end

---@param mod kernel.Mod
---@param name string
---@return boolean # whether it belongs to an optional dependency that is not loaded
function file_checks.is_absent_dependency(mod, name)
  local owner = mods.split(mod, name)
  for _, wish in ipairs(mod.manifest.dependencies or {}) do
    if tostring(wish):match("[%w_-]+") == owner then return not mods.named[owner] end
  end
  return false
end

---@param place kernel.Place
---@param name string
---@param path string
---@return boolean # whether the file is there, in any letter case
local function check_spelling(place, name, path)
  if not external.kind(path) then return false end
  local real = external.real(path)
  -- A Mac writes an accent with more bytes, and nobody can see that or mend it.
  if real and real ~= path and #real == #path then
    local message = '"%s" is in the wrong letter case: the real name is %s'
    findings.add(place, message:format(name, real:match("^[^/]*/(.*)")))
  end
  return true
end

---@param mod kernel.Mod
function file_checks.layout(mod)
  for name in
    ("mod.lua scripts scripts/init.lua scripts/enemies scripts/view assets assets/levels"):gmatch(
      "%S+"
    )
  do
    local path = mod.name .. "/" .. name
    local real = external.kind(path) and external.real(path)
    if real and real:match("[^/]*$") ~= path:match("[^/]*$") then
      local message = "%s is in the wrong letter case: it should be %s"
      findings.add(places.at(mod.name .. "/mod.lua"), message:format(real:match("/(.*)"), name))
    end
  end
end

---@param mod kernel.Mod
---@param word kernel.Value
function file_checks.module(mod, word)
  local owner, rest = mods.split(mod, word.raw)
  local stem = owner .. "/scripts/" .. rest:gsub("%.", "/")
  local function exists(tail)
    return mods.named[owner] and check_spelling(word.place, word.raw, stem .. tail)
  end
  if exists(".lua") or exists("/init.lua") or file_checks.is_absent_dependency(mod, word.raw) then
    return
  end
  -- There is nothing for it to run, so it only words the error.
  local _, problem = problems.try(modules.env(mod).require, word.raw)
  findings.add(word.place, problems.summary(problem))
end

---@param mod kernel.Mod
---@param word kernel.Value
function file_checks.level(mod, word)
  if file_checks.is_absent_dependency(mod, word.raw) then return end
  local ok, found = problems.try(level_files.find, mod, word.raw)
  if not ok then return findings.add(word.place, found.text) end
  local real, rest = external.real(found), select(2, mods.split(mod, word.raw))
  -- The name is the end of the path, with or without the path's ending.
  local stem = real:sub(-#rest):lower() == rest:lower() and real or real:match("^(.*)%.")
  check_spelling(word.place, word.raw, stem:sub(1, -#rest - 1) .. rest .. real:sub(#stem + 1))
end

---@param place kernel.Place
---@param mod kernel.Mod
---@param name string
function file_checks.missing(place, mod, name)
  if file_checks.is_absent_dependency(mod, name) then return end
  findings.add(place, assets.missing(mod, name, kind_of(name) or "file"))
end

---@param mod kernel.Mod
---@param word kernel.Value
function file_checks.asset(mod, word)
  local name = word.raw
  local owner, rest = mods.split(mod, word.raw)
  local path, kind = owner .. "/assets/" .. rest, kind_of(name)
  if mods.named[owner] and check_spelling(word.place, name, path) then
    local is_level = rest:lower():find("^levels/")
    local load = kind == "model" and not is_level and native.files.load_model
      or kind == "sound"
        and native.audio[rest:lower():find("^music/") and "load_music" or "load_sound"]
    local problem = load and select(2, load(path))
    if problem then findings.add(word.place, problem) end
    return
  end
  -- Whose a bare name is can depend on who uses it; model_checks follows that.
  for _, other in ipairs(rest == name and mods.list or {}) do
    if assets.find(other, name) then return end
  end
  file_checks.missing(word.place, mod, name)
end

---For a name that only the mod that wrote it is asked for.
---@param mod kernel.Mod
---@param word kernel.Value
function file_checks.own_asset(mod, word)
  if assets.find(mod, word.raw) then return file_checks.asset(mod, word) end
  file_checks.missing(word.place, mod, word.raw)
end

return file_checks
