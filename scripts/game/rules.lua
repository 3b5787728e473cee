-- What the game's manifest says of its flow, with the defaults filled in. Both sides use this.
local manifest = aggro.manifest()
-- These keys mean this only beside `levels`.
local given = manifest.levels and manifest or {}

---@class game.Difficulty
---@field name string
---@field title? string
---@field note? string Shown in the menu.
---@field health? number Multiplies the player's.
---@field skill integer 0, 1 or 2, as Quake's maps count: by default, its place beside the usual one.

local DIFFICULTIES = {
  { name = "easy", health = 1.5, note = "Half as much health again." },
  { name = "normal" },
  { name = "hard", health = 0.7, note = "Less health." },
}

local rules = {
  name = manifest.name, ---@type string
  ---Whether the game lists its `levels`.
  listed = manifest.levels ~= nil,
  ---Whether the base game's enemies, levels, models and music are there to be used.
  has_base = not manifest.standalone,
  levels = {}, ---@type string[] such as "heist:cellar"
  unlocked = given.unlocked == true,
  autosave = given.autosave ~= false,
  carry = given.carry or { "inventory" }, ---@type string[]
  difficulties = given.difficulties or manifest.levels and DIFFICULTIES or {}, ---@type game.Difficulty[]
  ending = given.ending or {}, ---@type { title?: string, text?: string, credits?: string[] }
  music = {}, ---@type table<string, string>
  hints = given.hints, ---@type string[][]?
}

---@param name string of a level or an asset
---@return string
local function qualified(name)
  return name:find("^[%w_-]+:") and name or rules.name .. ":" .. name
end

local titles, places = {}, {}
for place, name in ipairs(given.levels or {}) do
  rules.levels[place] = qualified(name)
  places[qualified(name)] = place
end
for name, title in pairs(given.titles or {}) do
  titles[qualified(name)] = title
end
for mood, track in pairs(given.music or {}) do
  rules.music[mood] = qualified(track)
end

---The level that the game opens on, behind its title.
rules.opening = qualified(manifest.level or rules.levels[1] or "base:yard")
---The level that a new game starts in.
rules.first = (places[rules.opening] or not rules.listed) and rules.opening or rules.levels[1]
---Whether this is the base game, or one that only changes it and plays its levels.
rules.is_base = not rules.listed and rules.first:find("^base:") ~= nil

local usual, named = math.floor(#rules.difficulties / 2) + 1, {}
for place, difficulty in ipairs(rules.difficulties) do
  if difficulty.name == (given.difficulty or "normal") then usual = place end
  named[difficulty.name] = difficulty
end
for place, difficulty in ipairs(rules.difficulties) do
  difficulty.skill = difficulty.skill or place < usual and 0 or place > usual and 2 or 1
end
rules.usual = rules.difficulties[usual] or { name = "normal", skill = 1 }

---@return game.Difficulty # that of the level in play, or of the one being read
function rules.difficulty()
  return named[aggro.world.start_data().difficulty] or rules.usual
end

---@param level? string
---@return integer? # among the game's `levels`
function rules.place(level)
  return places[level]
end

---@param level string
---@return string
function rules.title(level)
  return titles[level] or (level:match("[^:/]*$"):gsub("_", " "):gsub("^%l", string.upper))
end

return rules
