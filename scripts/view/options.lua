-- The base game's settings: what each may be, and what it does.
local settings = aggro.settings

---@class view.Option
---@field label string
---@field default? boolean|number|string
---@field current? fun(): any What is in force, for one that has no default.
---@field range? number[] The least, the most and the step.
---@field choices? string[]
---@field titles? table<string, string> What to show for each choice.
---@field format? fun(value: number): string
---@field apply? fun(value: any)

---@param value number
---@return string
local function percent(value)
  return ("%.0f%%"):format(value * 100)
end

---@param label string
---@param bus string
---@return view.Option
local function volume(label, bus)
  return {
    label = label,
    default = 1,
    range = { 0, 1, 0.05 },
    format = percent,
    apply = function(value)
      aggro.audio.volume(bus, value)
    end,
  }
end

local language_codes, language_titles = {}, {}
for i, language in ipairs(aggro.text.languages()) do
  language_codes[i] = language.code
  language_titles[language.code] = language.title
end

local options = {}

---@type table<string, view.Option>
options.all = {
  master_volume = volume("Volume", "master"),
  effects_volume = volume("Effects", "effects"),
  music_volume = volume("Music", "music"),
  quality = {
    label = "Quality",
    choices = { "low", "medium", "high" },
    current = aggro.graphics.quality,
    apply = aggro.graphics.quality,
  },
  fullscreen = { label = "Full screen", default = false, apply = aggro.window.fullscreen },
  fov = {
    label = "Field of view",
    default = 65,
    range = { 50, 100, 5 },
    format = function(value)
      return ("%.0f°"):format(value)
    end,
    apply = function(value)
      aggro.camera.set({ fov = value })
    end,
  },
  sensitivity = { label = "Look speed", default = 1, range = { 0.1, 4, 0.1 }, format = percent },
  invert = { label = "Invert up and down", default = false },
  shake = { label = "Screen shake", default = 1, range = { 0, 1, 0.25 }, format = percent },
  subtitles = { label = "Subtitles", default = true },
  language = {
    label = "Language",
    choices = language_codes,
    titles = language_titles,
    current = aggro.text.language,
    apply = aggro.text.language,
  },
}

---The file may have been edited, so this brings the value within what is allowed.
---@param key string
---@return any
function options.get(key)
  local option = options.all[key]
  local default = option.default
  if option.current then default = option.current() end
  local value = settings.get(key, default)
  if option.range then return math.max(option.range[1], math.min(value, option.range[2])) end
  for _, choice in ipairs(option.choices or { value }) do
    if choice == value then return value end
  end
  return default
end

aggro.input.action("fullscreen", { "f11" })

-- Each is applied only when the user changes it, so that what a mod sets for itself stands.
aggro.on("frame", function()
  if aggro.input.pressed("fullscreen") then
    settings.set("fullscreen", not aggro.window.fullscreen())
  end
  local applied = aggro.storage.applied or {}
  aggro.storage.applied = applied
  for key, option in pairs(options.all) do
    if option.apply and settings.get(key) ~= applied[key] then
      applied[key] = settings.get(key)
      option.apply(options.get(key))
    end
  end
end)

return options
