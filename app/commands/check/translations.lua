-- Checks a mod's translations and fonts.
local assets = require "kernel.mods.assets"
local external = require "kernel.external.external"
local findings = require "commands.check.findings"
local languages = require "kernel.mods.languages"
local native = require "kernel.native"
local places = require "kernel.base.places"
local problems = require "kernel.base.problems"

local translation_checks = {}

---@param path string
---@param text string
---@return kernel.Place
local function place_of(path, text)
  local source = external.read(path) or ""
  local before = source:sub(1, source:find(text, 1, true) or 1)
  return places.at(path, select(2, before:gsub("\n", "")) + 1)
end

---@param path string
---@param texts table<string, string|function>
local function check_placeholders(path, texts)
  for text, translated in native.pairs(texts) do
    for name in (type(translated) == "string" and translated or ""):gmatch("{[%w_]+}") do
      if not text:find(name, 1, true) then
        local message = "this translation has %s, and the text that it translates does not"
        findings.add(place_of(path, translated --[[@as string]]), message:format(name))
      end
    end
  end
end

---@param mod kernel.Mod
function translation_checks.run(mod)
  for _, file in ipairs(languages.files_of(mod)) do
    local ok, result = problems.try(languages.read, file)
    if ok then
      check_placeholders(file.path, result.texts)
    else
      findings.add_raised(problems.about(result, file.path), mod.folder)
    end
  end
  for _, path in ipairs(assets.under(mod.name .. "/assets/fonts")) do
    local problem = native.files.holds(path) == "font" and select(2, native.files.try_font(path))
    if problem then findings.add(places.at(path), problem) end
  end
end

return translation_checks
