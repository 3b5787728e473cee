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
---@field stores table<string, { line: integer, set: kernel.ValueSet }[]> by the field's name
---@field reads table<string, table<kernel.Place, true>> the places that read each global, or a field of one
---@field assigned table<string, true> globals
---@field calls { name: string, arguments: kernel.ValueSet[], place: kernel.Place }[] a method is as ":go"
---@field lines table<string, integer[]> of each of its words
---@field stored table<string, table<string|false, integer[]>> of its stores, once they are asked for
---@field result? kernel.ValueSet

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
---@return kernel.ValueSet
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

---@param set kernel.ValueSet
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

return sources
