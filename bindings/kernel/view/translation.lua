-- `aggro.text`: the player's language, and texts in it.
local assets = require "kernel.mods.assets"
local fonts = require "kernel.api.fonts"
local languages = require "kernel.mods.languages"
local mods = require "kernel.mods.mods"
local modules = require "kernel.mods.modules"
local namespace = require "kernel.base.namespace"
local native = require "kernel.native"
local plain = require "kernel.base.plain"
local validate = require "kernel.base.validate"

---@class kernel.Catalogue all the mods' files for one language
---@field title? string
---@field font? string a path
---@field texts table<string, string|function>

local SYSTEM, BUILT_IN = "system", "en"
local MOST_MET = 20000

local translation = {}

local catalogues = {} ---@type table<string, kernel.Catalogue> by code
local wanted, current = SYSTEM, BUILT_IN
local texts = {} ---@type table<string, string|function> of the current language
local met, met_count = {}, 0 -- true for a text with no translation, and false for a result

---Reads every mod's files. Where two translate one text, the later mod wins.
---@param old? kernel.Definitions
---@return table<string, kernel.Catalogue>
function translation.read(old)
  local found = {}
  for _, mod in ipairs(mods.list) do
    for _, file in ipairs(languages.files_of(mod)) do
      modules.attempt(old, mod, file.path, function()
        local language, catalogue = languages.read(file), found[file.code] or { texts = {} }
        found[file.code] = catalogue
        catalogue.title = language.title or catalogue.title
        catalogue.font = language.font and assets.find(mod, language.font) or catalogue.font
        for text, translated in next, language.texts do
          if translated ~= "" then catalogue.texts[text] = translated end
        end
      end)
    end
  end
  return found
end

---@param code string
---@return string? # that, or its language without the country, or with another
local function closest(code)
  local bare = code:match("^%w*")
  if catalogues[code] then return code end
  if catalogues[bare] or bare == BUILT_IN then return bare end
  for other in native.pairs(catalogues) do
    if other:match("^%w*") == bare then return other end
  end
end

local function choose()
  local chosen = wanted ~= SYSTEM and closest(wanted) or nil
  for _, code in ipairs({ native.locales() }) do
    chosen = chosen or closest(languages.normal_code(code))
  end
  current = chosen or BUILT_IN
  local catalogue, general = catalogues[current] or {}, catalogues[current:match("^%w*")] or {}
  texts = plain.shallow(general.texts or {})
  for text, translated in next, catalogue.texts or {} do
    texts[text] = translated
  end
  met, met_count = {}, 0
  fonts.reset(catalogue.font or general.font)
end

---@param read table<string, kernel.Catalogue> from `translation.read`
function translation.use(read)
  catalogues = read
  choose()
end

---@param text string
---@param is_missing boolean
local function note(text, is_missing)
  if met[text] ~= nil or met_count == MOST_MET or not catalogues[current] then return end
  met[text] = is_missing
  met_count = met_count + 1
end

---@param text string
---@param values table
---@return string
local function fill(text, values)
  return (
    text:gsub("{([%w_]+)}", function(name)
      local value = values[name]
      if math.type(value) == "float" then value = math.tointeger(value) or value end
      return value ~= nil and tostring(value) or nil
    end)
  )
end

---@param text string
---@param values? table
---@return string
local function translate(text, values)
  validate.argument("text.translate", 1, "text", text, "string")
  validate.optional("text.translate", 2, "values", values, "table")
  local translated = texts[text]
  if type(translated) == "function" then translated = translated(values or {}) end
  if type(translated) ~= "string" then
    note(text, true)
    translated = text
  end
  if values then translated = fill(translated, values) end
  note(translated, false)
  return translated
end

---@param code? string
---@return string
local function language(code)
  validate.optional("text.language", 1, "code", code, "string")
  if code and languages.normal_code(code) ~= wanted then
    wanted = languages.normal_code(code)
    choose()
  end
  return current
end

---@return { code: string, title: string }[]
local function list()
  local found = { not catalogues[BUILT_IN] and { code = BUILT_IN, title = "English" } or nil }
  for code, catalogue in native.pairs(catalogues) do
    table.insert(found, { code = code, title = catalogue.title or code })
  end
  return found
end

---@return string[]
local function untranslated()
  local found = {}
  for text, is_missing in native.pairs(met) do
    if is_missing and text:gsub("{[%w_]+}", ""):find("[%a\128-\255]") then
      table.insert(found, text)
    end
  end
  return found
end

---@param api table a mod's `aggro` in the view
function translation.add_to_view(api)
  api.text = namespace.create("aggro.text", {
    translate = native.guard.wrap("text.translate", translate),
    language = native.guard.wrap_for_play("text.language", language),
    languages = list,
    untranslated = untranslated,
  })
end

return translation
