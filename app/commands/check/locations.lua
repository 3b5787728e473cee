-- Finds the line on which a mod wrote a field or a string.
local findings = require "commands.check.findings"
local places = require "kernel.base.places"
local sources = require "commands.check.sources"
local value_set = require "analysis.value_set"

local locations = {}

---@param stores { line: integer, set: kernel.ValueSet }[]
---@return table<string|false, integer[]> # their lines by the strings that they store; under false, all
local function lines_by_text(stores)
  local lines = {}
  local function add(text, line)
    lines[text] = lines[text] or {}
    table.insert(lines[text], line)
  end
  for _, store in ipairs(stores) do
    add(false, store.line)
    for _, word in ipairs(value_set.words(store.set)) do
      add(word.raw, store.line)
    end
  end
  for _, list in next, lines do
    table.sort(list)
  end
  return lines
end

---@param source kernel.Source
---@param key? any the field that holds it
---@param text? string
---@return integer[]? # in order
local function lines_with(source, key, text)
  local stores = source.stores[key]
  if stores and not source.stored[key] then source.stored[key] = lines_by_text(stores) end
  local stored = stores and source.stored[key] or {}
  return stored[text or false] or source.lines[text] or text == key and stored[false] or nil
end

---Where a file sets a field, or else has a string.
---@param from kernel.Place what follows it comes before what is above it
---@param key? any
---@param text? string
---@return kernel.Place?
function locations.find(from, key, text)
  local file, first = from.file, from.line or 1
  local lines = sources.named[file] and lines_with(sources.named[file], key, text)
  if not lines then return nil end
  local low, high = 1, #lines
  while low < high do
    local middle = math.floor((low + high) / 2)
    low = lines[middle] < first and middle + 1 or low
    high = lines[middle] < first and high or middle
  end
  return places.at(file, lines[low])
end

---The same, in the files that define or patch a type, the latest first.
---@param type_info kernel.Type
---@param key? any
---@param text? string
---@return kernel.Place?
function locations.find_in_type(type_info, key, text)
  for i = #type_info.authors, 1, -1 do
    local place = locations.find(type_info.authors[i].where, key, text)
    if place then return place end
  end
end

---@param type_info kernel.Type
---@return kernel.Place? # where the last of the mods being checked defines or patches it
function locations.of_type(type_info)
  for i = #type_info.authors, 1, -1 do
    if findings.checked[type_info.authors[i].mod.name] then return type_info.authors[i].where end
  end
end

---Where a word that a type uses was written, or else where the type was.
---@param type_info kernel.Type
---@param word kernel.Value
---@return kernel.Place
function locations.of_word(type_info, word)
  local place, ancestor = word.place, type_info ---@type kernel.Place?, kernel.Type?
  while ancestor and not place do
    place, ancestor = locations.find_in_type(ancestor, word.key, word.raw), ancestor.parent
  end
  -- A module of its own may hold it.
  for _, source in ipairs(not (place or type_info.parent) and sources.list or {}) do
    local is_module = source.mod == type_info.mod and not source.path:find("/scripts/enemies/")
    place = place or is_module and locations.find(places.at(source.path), word.key, word.raw) or nil
  end
  return place and findings.owner(place) and place
    or locations.of_type(type_info)
    or type_info.where
end

return locations
