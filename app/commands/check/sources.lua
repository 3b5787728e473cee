-- What each of a mod's files says, whether or not it ever runs, and on which line.
local Flow = require "analysis.flow"
local bytecode = require "kernel.base.bytecode"
local findings = require "commands.check.findings"
local modules = require "kernel.mods.modules"
local places = require "kernel.base.places"
local problems = require "kernel.base.problems"
local value_set = require "analysis.value_set"

---@class kernel.Source
---@field path string
---@field mod kernel.Mod
---@field broken? boolean it does not compile
---@field words table<kernel.Value, true> its strings, but for the names of fields that it sets
---@field fragments table<kernel.Value, true> those that are only a part of some text
---@field stores table<string, { line: integer, set: kernel.Maybe }[]> by the field's name
---@field reads table<string, table<kernel.Place, true>> the places that read each global, or a field of one
---@field assigned table<string, true> globals
---@field calls { name: string, arguments: kernel.Maybe[], place: kernel.Place }[] of globals, and of methods as ":go"
---@field lines table<string, integer[]> of each of its words
---@field stored table<string, table<string|false, integer[]>> of its stores, once they are asked for
---@field result? kernel.Maybe

local sources = {
  list = {}, ---@type kernel.Source[] of the mods being checked
  named = {}, ---@type table<string, kernel.Source> by path
  words = {}, ---@type table<string, true> the strings in all of `list`
}

local LONGEST_PATH = 3 -- aggro.world.spawn

-- What the world gives for an actor. A call of one of its methods is noted as "actor:hurt" too.
local ACTORS, ACTOR = value_set.new({})
local GIVES = { ["aggro.world.player"] = ACTORS, ["aggro.world.find"] = ACTORS }

---@param source kernel.Source
---@param path string "" for the globals themselves
---@param length integer
---@return kernel.Maybe
local function global(source, path, length)
  local fields, itself = {}, nil
  local function get(key, place)
    local name = key.raw
    if type(name) ~= "string" or length == LONGEST_PATH then return value_set.ANYTHING end
    if length == 0 and name == "_G" then return itself end
    local longer = length == 0 and name or path .. "." .. name
    source.reads[longer] = source.reads[longer] or {}
    source.reads[longer][place] = true
    fields[name] = fields[name] or global(source, longer, length + 1)
    return fields[name]
  end
  itself = value_set.new({ path = path, get = get, gives = GIVES[path] })
  return itself
end

---@param set kernel.Maybe
---@param line integer where it is stored, which is where it ends
---@return integer
local function first_line(set, line)
  local value = next(set) or value_set.UNKNOWN
  return not next(set, next(set)) and (value.opened or value.prototype and value.prototype.line)
    or line
end

---@param source kernel.Source
---@return kernel.Watcher
local function watcher_for(source)
  local watcher = {}
  function watcher.constant(value)
    source.words[value] = type(value.raw) == "string" or nil
  end
  function watcher.fragment(set)
    for value in next, set do
      source.fragments[value] = true
    end
  end
  function watcher.stored(holder, key, set, line)
    local name = key.raw
    if type(name) ~= "string" then return end
    if holder.path == "" then source.assigned[name] = true end
    source.stores[name] = source.stores[name] or {}
    table.insert(source.stores[name], { line = first_line(set, line), set = set })
  end
  function watcher.called(callee, arguments, place)
    local name = callee.path or callee.method and ":" .. callee.method
    if name then
      table.insert(source.calls, { name = name, arguments = arguments, place = place })
    end
    if callee.method and arguments[1][ACTOR] then
      table.insert(source.calls, { name = "actor" .. name, arguments = arguments, place = place })
    end
  end
  return watcher
end

---Reports a syntax error.
---@param mod kernel.Mod
---@param path string
---@return function?
function sources.compile(mod, path)
  local ok, chunk = problems.try(modules.compile, mod, path, {})
  if ok then return chunk end
  findings.add_raised(chunk, path)
end

---@param mod kernel.Mod
---@param path string
function sources.read(mod, path)
  local source = {
    path = path,
    mod = mod,
    words = {},
    fragments = {},
    stores = {},
    reads = {},
    assigned = {},
    calls = {},
    lines = {},
    stored = {},
  }
  if findings.checked[mod.name] then table.insert(sources.list, source) end
  sources.named[path] = source
  local chunk = sources.compile(mod, path)
  source.broken = not chunk
  if not chunk then return end
  local main =
    value_set.new({ prototype = bytecode.of(chunk), upvalues = { global(source, "", 0) } })
  source.result = Flow.create(watcher_for(source), false)
    :call(main, { open = true }, places.at(path))[1]
  for word in next, source.words do
    if findings.checked[mod.name] then sources.words[word.raw] = true end
    source.lines[word.raw] = source.lines[word.raw] or {}
    table.insert(source.lines[word.raw], word.place.line)
  end
  for _, lines in next, source.lines do
    table.sort(lines)
  end
end

---@param stores { line: integer, set: kernel.Maybe }[]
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
function sources.find(from, key, text)
  local file, first = from.file, from.line or 1
  local lines = sources.named[file] and lines_with(sources.named[file], key, text)
  if not lines then return nil end
  local low, high = 1, #lines
  while low < high do
    local middle = math.floor((low + high) / 2)
    low, high =
      lines[middle] < first and middle + 1 or low, lines[middle] < first and high or middle
  end
  return places.at(file, lines[low])
end

---The same, in the files that define or patch a type, the latest first.
---@param type_info kernel.Type
---@param key? any
---@param text? string
---@return kernel.Place?
function sources.find_in_type(type_info, key, text)
  for i = #type_info.authors, 1, -1 do
    local place = sources.find(type_info.authors[i].where, key, text)
    if place then return place end
  end
end

---@param type_info kernel.Type
---@return kernel.Place? # where the last of the mods being checked defines or patches it
function sources.place_of_type(type_info)
  for i = #type_info.authors, 1, -1 do
    if findings.checked[type_info.authors[i].mod.name] then return type_info.authors[i].where end
  end
end

---Where a word that a type uses was written, or else where the type was.
---@param type_info kernel.Type
---@param word kernel.Value
---@return kernel.Place
function sources.place_of_word(type_info, word)
  local place, ancestor = word.place, type_info ---@type kernel.Place?, kernel.Type?
  while ancestor and not place do
    place, ancestor = sources.find_in_type(ancestor, word.key, word.raw), ancestor.parent
  end
  -- A module of its own may hold it.
  for _, source in ipairs(not (place or type_info.parent) and sources.list or {}) do
    local is_module = source.mod == type_info.mod and not source.path:find("/scripts/enemies/")
    place = place or is_module and sources.find(places.at(source.path), word.key, word.raw) or nil
  end
  return place and findings.owner(place) and place
    or sources.place_of_type(type_info)
    or type_info.where
end

return sources
