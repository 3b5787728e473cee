-- Gathers the names that a level's pieces could mean.
local actor_names = require "kernel.sim.types.actor_names"
local modules = require "kernel.mods.modules"
local sources = require "commands.check.sources"
local value_set = require "analysis.value_set"

---@class kernel.LevelNames
---@field actors table<string, true>
---@field points table<string, true>
---@field places table<string, true> both of those
---@field events table<string, table<string, true>> those that the actors of each name handle

local level_names = {
  items = {}, ---@type table<string, true> all that the levels' pickups give
}

local in_any_level = {} ---@type table<string, true>
local scripts ---@type { words: table<string, true>, names: table<string, true>, starts: string[] }?

---What the scripts that are not levels say: any word, a `name`, and the start of a longer text.
local function read_scripts()
  scripts = { words = {}, names = {}, starts = {} }
  for _, source in ipairs(sources.list) do
    local is_script = not source.path:find("^[^/]*/assets/") and not source.path:find("/mod%.lua$")
    for word in next, is_script and source.words or {} do
      scripts.words[word.raw] = true
      if source.fragments[word] and #word.raw > 2 then table.insert(scripts.starts, word.raw) end
    end
    for key in next, is_script and source.stores or {} do
      scripts.words[key] = true
    end
    for _, store in ipairs(is_script and source.stores.name or {}) do
      for _, word in ipairs(value_set.words(store.set)) do
        scripts.names[word.raw] = true
      end
    end
  end
  return scripts
end

---@param word string
---@return boolean
function level_names.in_scripts(word)
  return (scripts or read_scripts()).words[word] == true
end

---A script may spawn it later, under a name that it spells out or puts together.
---@param known { actors: table<string, true> }
---@param name string
---@return boolean
function level_names.has_actor(known, name)
  local said = scripts or read_scripts()
  if known.actors[name] or said.names[name] then return true end
  for _, start in ipairs(said.starts) do
    if name:match("^(.-)%d+$") == start then return true end
  end
  return false
end

---@return table<string, true> # each with its mod's name, and without
function level_names.types()
  local names = {}
  for name in next, modules.definitions.types do
    names[name] = true
    names[name:match(":(.*)")] = true
  end
  return names
end

---@param known kernel.LevelNames
---@param name any
---@param defined? table its type
local function add_actor(known, name, defined)
  if type(name) ~= "string" then return end
  known.actors[name] = true
  known.places[name] = true
  add_actor(known, actor_names.stem(name), defined)
  if not defined then return end
  local events, holders = known.events[name] or {}, { defined }
  known.events[name] = events
  for _, state in next, defined.states do
    table.insert(holders, state)
  end
  for _, holder in ipairs(holders) do
    for event in next, holder.on or {} do
      events[event] = true
    end
  end
end

---@param known kernel.LevelNames
---@param props table a spawner's
local function add_waves(known, props)
  add_actor(known, type(props.kind_props) == "table" and props.kind_props.name)
  for _, wave in ipairs(type(props.waves) == "table" and props.waves or {}) do
    add_actor(known, type(wave) == "table" and type(wave.props) == "table" and wave.props.name)
  end
end

---@param draft kernel.Draft
---@param spawns kernel.Placed[]
---@return kernel.LevelNames
function level_names.of_level(draft, spawns)
  local known = { actors = {}, points = {}, places = {}, events = {} }
  for _, point in ipairs(draft.points) do
    for _, name in ipairs({ point.name, point.alias }) do
      known.points[tostring(name)] = true
      known.places[tostring(name)] = true
    end
  end
  for _, placed in ipairs(spawns) do
    local type_info, props = placed.prop_set.type_info, placed.prop_set.props
    add_actor(known, props.name, type_info.type)
    if type_info.lineage["base:spawner"] then add_waves(known, props) end
    if type_info.lineage["base:pickup"] and props.item then
      level_names.items[tostring(props.item)] = true
    end
  end
  for name in next, known.places do
    in_any_level[name] = true
  end
  return known
end

---@return table<string, true> # the names in every level that has been read, and in the scripts
function level_names.everywhere()
  for name in next, (scripts or read_scripts()).names do
    in_any_level[name] = true
  end
  return in_any_level
end

return level_names
