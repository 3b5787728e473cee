-- Finds and reads mods' translations, which are in assets/languages/.
local assets = require "kernel.mods.assets"
local modules = require "kernel.mods.modules"
local native = require "kernel.native"
local problems = require "kernel.base.problems"
local validate = require "kernel.base.validate"

---@class kernel.Language
---@field title? string
---@field font? string
---@field texts table<string, string|fun(values: table): string>

---@class kernel.LanguageFile
---@field code string
---@field path string
---@field mod kernel.Mod

local FIELDS = { title = "string", font = "string", texts = "table" }

local languages = {}

---@param code string such as "pt_br"
---@return string # such as "pt-BR" or "zh-Hans"
function languages.normal_code(code)
  return (
    code:lower():gsub("[-_](%w+)", function(part)
      return "-" .. (#part == 4 and part:gsub("^%l", string.upper) or part:upper())
    end)
  )
end

---@param mod kernel.Mod
---@return kernel.LanguageFile[]
function languages.files_of(mod)
  local files = {}
  for _, path in ipairs(modules.scripts_under(mod.name .. "/assets/languages")) do
    local code = languages.normal_code(path:match("([^/]*)%.%a+$"))
    table.insert(files, { code = code, path = path, mod = mod })
  end
  return files
end

---@param path string
---@param language any
local function check_shape(path, language)
  if type(language) ~= "table" then
    validate.fail('%s must return a table, such as { title = "Deutsch", texts = { ... } }', path)
  end
  for key, value in native.pairs(language) do
    if not FIELDS[key] then
      validate.fail("%s has %s, which is not title, font or texts", path, validate.show(key))
    elseif type(value) ~= FIELDS[key] then
      validate.fail("%s: %s must be a %s, not %s", path, key, FIELDS[key], validate.show(value))
    end
  end
  for text, translation in native.pairs(language.texts or {}) do
    local kind = type(translation)
    if type(text) ~= "string" or kind ~= "string" and kind ~= "function" then
      validate.fail(
        '%s: write each text as ["Quit"] = "Beenden"; %s is not',
        path,
        validate.show(text)
      )
    end
  end
end

---Raises an error if the file is wrong.
---@param file kernel.LanguageFile
---@return kernel.Language
function languages.read(file)
  local chunk = modules.compile(file.mod, file.path, modules.create_env(file.mod))
  local ok, language = native.guard.call(chunk)
  if not ok then problems.raise(problems.of(language)) end
  check_shape(file.path, language)
  if language.font and not assets.find(file.mod, language.font) then
    validate.fail("%s: %s", file.path, assets.missing(file.mod, language.font, "font"))
  end
  return { title = language.title, font = language.font, texts = language.texts or {} }
end

return languages
