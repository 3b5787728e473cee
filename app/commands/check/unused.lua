-- Finds code that would silently never run: a misspelt handler, and a type in the wrong folder.
local locations = require "commands.check.locations"
local findings = require "commands.check.findings"
local library = require "kernel.mods.library"
local modules = require "kernel.mods.modules"
local native = require "kernel.native"
local sources = require "commands.check.sources"

local unused_checks = {}

local RUNTIME_EVENTS = [[spawned seen lost heard hurting hurt died touched untouched hit marker
  arrived stuck blocked link landed approached fell_out reloaded]]
local DEFINERS = { ["aggro.enemy"] = true, ["aggro.actor"] = true, ["aggro.patch"] = true }

---@param type_info kernel.Type
---@return table<any, true>
local function handled_by(type_info)
  local names, holders = {}, { type_info.type }
  for _, state in next, type(type_info.type.states) == "table" and type_info.type.states or {} do
    table.insert(holders, state)
  end
  for _, holder in ipairs(holders) do
    for name in next, type(holder) == "table" and type(holder.on) == "table" and holder.on or {} do
      names[name] = type(name) == "string" or nil
    end
  end
  return names
end

---Any mod may send any event, so this speaks only of a name that is a letter from a known one.
---@param subjects kernel.Subject[]
local function check_handlers(subjects)
  local known = {}
  for name in RUNTIME_EVENTS:gmatch("%S+") do
    known[name] = true
  end
  for _, type_info in ipairs(modules.definitions.type_order) do
    for name in next, findings.checked[type_info.mod.name] and {} or handled_by(type_info) do
      known[name] = known[name] or not type_info.authors[2] or nil
    end
  end
  for _, source in ipairs(sources.list) do
    for _, call in ipairs(source.calls) do
      local position = call.name == "aggro.emit" and 1
        or call.name == ":emit" and 2
        or (call.name == ":send" or call.name == ":after") and 3
      for word in next, position and call.arguments[position] or {} do
        if type(word.raw) == "string" then known[word.raw] = true end
      end
    end
  end
  for _, subject in ipairs(subjects) do
    for name in next, handled_by(subject.type_info) do
      local meant = not (known[name] or sources.words[name]) and native.suggest(name, known)
      local place = meant
        and findings.one_apart(name, meant)
        and locations.find_in_type(subject.type_info, name)
      if place then
        local message = 'nothing sends the event "%s" (did you mean "%s"?)'
        findings.add(place, message:format(name, meant), true)
      end
    end
  end
end

---@param source kernel.Source
local function check_folder(source)
  local name = source.path:match("^[^/]*/scripts/(.*)%.lua$")
  if not name or modules.definitions.modules[source.path] or name:lower():find("^enemies/") then
    return
  end
  if library.holds(source.path) then return end
  name = name:gsub("/init$", "")
  if name:lower() == "init" or sources.words[name] or sources.words[name:gsub("/", ".")] then
    return
  end
  for _, call in ipairs(source.calls) do
    if DEFINERS[call.name] then
      local message = "this file never runs: move it into scripts/enemies/, or require it"
      return findings.add(call.place, message, true)
    end
  end
end

---@param subjects kernel.Subject[]
function unused_checks.run(subjects)
  check_handlers(subjects)
  for _, source in ipairs(sources.list) do
    check_folder(source)
  end
end

return unused_checks
