-- Checks the keys of a manifest that lists `levels`. In any other they are the mod's own affair.
local native = require "kernel.native"
local validate = require "kernel.base.validate"

local game_keys = {
  KINDS = {
    levels = "table",
    titles = "table",
    unlocked = "boolean",
    autosave = "boolean",
    carry = "table",
    difficulties = "table",
    difficulty = "string",
    ending = "table",
    music = "table",
    hints = "table",
  },
}

local MOST_LEVELS = 1000
local ENDING = { title = "string", text = "string", credits = "table" }
local MUSIC = { title = "string", calm = "string", fight = "string", ending = "string" }

---@param label string
---@param list any
---@param kind string
---@param example string
local function check_list(label, list, kind, example)
  local count = 0
  for _, item in native.pairs(list or {}) do
    count = count + 1
    if type(item) ~= kind or list[count] == nil then
      validate.fail("%s must be a list, such as %s", label, example)
    end
  end
end

---@param shown string
---@param manifest table
local function check_levels(shown, manifest)
  local label, listed = shown .. ': "levels"', {}
  check_list(label, manifest.levels, "string", '{ "cellar", "crypt" }')
  if not manifest.levels[1] or #manifest.levels > MOST_LEVELS then
    validate.fail("%s must name from 1 to %d levels", label, MOST_LEVELS)
  end
  for _, name in ipairs(manifest.levels) do
    if listed[name] then validate.fail('%s has "%s" twice', label, name) end
    listed[name] = true
  end
  for name, title in native.pairs(manifest.titles or {}) do
    if type(name) ~= "string" or type(title) ~= "string" then
      validate.fail('%s: "titles" must read as { cellar = "The Cellar" } does', shown)
    end
  end
end

---@param shown string
---@param manifest table
local function check_difficulties(shown, manifest)
  local label, names = shown .. ': "difficulties"', {}
  check_list(label, manifest.difficulties, "table", '{ { name = "easy", health = 2 } }')
  for index, entry in ipairs(manifest.difficulties or {}) do
    local where = ("%s[%d]"):format(label, index)
    validate.fields(
      where,
      { name = entry.name, title = entry.title, note = entry.note, health = entry.health },
      { name = "string", title = "string", note = "string", health = "number" }
    )
    if not entry.name or names[entry.name] then
      validate.fail('%s needs a "name" of its own', where)
    end
    if entry.health and not (entry.health > 0 and entry.health < math.huge) then
      validate.fail('%s: "health" must be above 0', where)
    end
    names[entry.name] = true
  end
  if not manifest.difficulties then names = { easy = true, normal = true, hard = true } end
  if manifest.difficulty and not names[manifest.difficulty] then
    validate.fail(
      "%s: there is no difficulty %s",
      shown,
      validate.unknown(manifest.difficulty, names)
    )
  end
end

---@param shown string
---@param manifest table whose keys are of their KINDS
function game_keys.check(shown, manifest)
  check_levels(shown, manifest)
  check_difficulties(shown, manifest)
  check_list(shown .. ': "carry"', manifest.carry, "string", '{ "inventory", "health" }')
  validate.fields(shown .. ': "music"', manifest.music or {}, MUSIC)
  validate.fields(shown .. ': "ending"', manifest.ending or {}, ENDING)
  local credits = manifest.ending and manifest.ending.credits
  check_list(shown .. ': "credits"', credits, "string", '{ "Made by Ada" }')
  local label, example = shown .. ': "hints"', '{ { "jump", "Jump" } }'
  check_list(label, manifest.hints, "table", example)
  for _, hint in ipairs(manifest.hints or {}) do
    if type(hint[1]) ~= "string" or type(hint[2]) ~= "string" then
      validate.fail("%s must be a list of actions with their words, such as %s", label, example)
    end
  end
end

return game_keys
