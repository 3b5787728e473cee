-- Checks that every transition leads to a state, and that something leads to every state.
local locations = require "commands.check.locations"
local findings = require "commands.check.findings"
local native = require "kernel.native"
local sources = require "commands.check.sources"
local types = require "kernel.sim.types.types"
local validate = require "kernel.base.validate"
local value_set = require "analysis.value_set"

local state_checks = {}

---@param subjects kernel.Subject[]
---@param word kernel.Value
---@return boolean # whether one of them goes by this very word to a state that it has
local function serves(subjects, word)
  for _, other in ipairs(subjects) do
    if other.type_info.type.states[word.raw] and other.possible.uses.go[word] then return true end
  end
  return false
end

---@param subjects kernel.Subject[]
---@return table<kernel.Value, boolean> # each word that they go by, and whether it serves any of them
local function destinations(subjects)
  local words = {}
  for _, subject in ipairs(subjects) do
    for _, word in ipairs(value_set.words(subject.possible.uses.go)) do
      words[word] = words[word] or subject.type_info.type.states[word.raw] ~= nil
    end
  end
  return words
end

---@param subject kernel.Subject
---@param served table<kernel.Value, boolean>
local function check_transitions(subject, served)
  local type_info, sure = subject.type_info, subject.sure.uses.go
  local states = type_info.type.states
  for _, word in ipairs(value_set.words(subject.possible.uses.go)) do
    -- A type may leave a state for those that extend it to fill in.
    local missing = not (
      states[word.raw]
      or subject.possible.handled[word]
      or serves(subject.heirs, word)
    )
    local inherited = missing
      and type_info.parent
      and locations.of_type(type_info.parent)
      and not type_info.parent.type.states[word.raw]
      and not locations.find_in_type(type_info, word.key, word.raw)
    if missing and not inherited and (sure[word] or native.suggest(word.raw, states)) then
      -- Code that several types share may tell them apart in a way that cannot be seen here.
      local shared = word.place and not type_info.parent and served[word]
      local message = types.no_such_state(type_info, word.raw)
      findings.add(locations.of_word(type_info, word), message, shared or not sure[word])
    end
  end
end

---@param usage kernel.TypeUsage
local function check_methods(usage)
  for place, name in next, usage.dotted do
    if findings.owner(place) then
      findings.add(place, ("actor:%s is a method; call it with a colon, not a dot"):format(name))
    end
  end
  for name, place in next, usage.methods do
    -- A helper may take any place, and tell an actor from a vector.
    local of_vectors = pcall(function()
      return native.vec3()[name]
    end)
    if findings.owner(place) and not of_vectors then
      findings.add(place, "an actor has no " .. validate.unknown(name, native.actor_methods))
    end
  end
end

---@param names table<string, true>
---@param value any gives all the strings in it
---@param visited table
local function add_strings(names, value, visited)
  if type(value) == "string" then names[value] = true end
  if type(value) ~= "table" or visited[value] then return end
  visited[value] = true
  for _, item in next, value do
    add_strings(names, item, visited)
  end
end

---The states that an actor may be sent to from outside its own callbacks.
---@param own table<kernel.Value, boolean> the words that those go by
---@param placed kernel.Placed[]
---@return table<string, true>
local function ways_in(own, placed)
  local names = { dead = true }
  local function add(set)
    for _, word in ipairs(value_set.words(set)) do
      names[word.raw] = names[word.raw] or own[word] == nil or nil
    end
  end
  for _, source in ipairs(sources.list) do
    for _, call in ipairs(source.calls) do
      if call.name == ":go" then add(call.arguments[2]) end
      if call.name == ":set" then add(call.arguments[3]) end
      for props in next, call.name == "aggro.world.spawn" and call.arguments[3] or {} do
        add((select(2, value_set.contents(props))))
      end
    end
  end
  for _, spawn in ipairs(placed) do
    add_strings(names, spawn.prop_set.own, {})
  end
  return names
end

---@param subject kernel.Subject
---@return fun(name: any): boolean? # whether the type or the mods have that string at all
local function mentions(subject)
  local in_props = {}
  add_strings(in_props, subject.type_info.type.props, {})
  return function(name)
    return in_props[name] or subject.possible.words[name] or sources.words[name]
  end
end

---@param subject kernel.Subject
---@param outside table<string, true>
---@return table<any, true>
local function reached_by(subject, outside)
  local usage = subject.possible
  local reached = {}
  local is_mentioned = mentions(subject)
  local function reach(name)
    local goes = usage.goes[name]
    if not goes or reached[name] then return end
    reached[name] = true
    for _, word in ipairs(value_set.words(goes)) do
      reach(word.raw)
    end
    local anywhere = goes[value_set.BUILT] or usage.gave_up
    for other in next, (anywhere or goes[value_set.UNKNOWN]) and usage.goes or {} do
      if anywhere or is_mentioned(other) then reach(other) end
    end
  end
  for name in next, usage.goes do
    if name == true or name == subject.type_info.type.props.start or outside[name] then
      reach(name)
    end
  end
  return reached
end

---@param subject kernel.Subject
---@param reached table<kernel.Subject, table<any, true>>
local function check_reach(subject, reached)
  local type_info = subject.type_info
  local start = type_info.type.props.start
  if start and not type_info.type.states[start] then return end -- which is the fault to mend
  for name in next, type_info.type.states do
    local used = reached[subject][name] or type_info.parent and type_info.parent.type.states[name]
    for _, heir in ipairs(used and {} or subject.heirs) do
      used = used or reached[heir][name]
    end
    local place = not used
      and (
        locations.find_in_type(type_info, name)
        or findings.owner(type_info.where) and type_info.where
      )
    if place then
      local message = 'nothing leads to the state "%s" of %s%s'
      findings.add(
        place,
        message:format(
          name,
          type_info.name:match(":(.*)"),
          start and "" or ', which has no "start"'
        ),
        true
      )
    end
  end
end

---@param subjects kernel.Subject[]
---@param placed kernel.Placed[]
function state_checks.run(subjects, placed)
  local served = destinations(subjects)
  local outside, reached = ways_in(served, placed), {}
  for _, subject in ipairs(subjects) do
    check_transitions(subject, served)
    check_methods(subject.sure)
    reached[subject] = reached_by(subject, outside)
  end
  for _, subject in ipairs(subjects) do
    check_reach(subject, reached)
  end
end

return state_checks
