-- Checks the names that files use: globals, the API, modules, types, levels and assets.
local file_checks = require "commands.check.files"
local external = require "kernel.external.external"
local findings = require "commands.check.findings"
local mods = require "kernel.mods.mods"
local modules = require "kernel.mods.modules"
local native = require "kernel.native"
local plain = require "kernel.base.plain"
local problems = require "kernel.base.problems"
local script_files = require "kernel.base.script_files"
local sources = require "commands.check.sources"
local validate = require "kernel.base.validate"
local value_set = require "analysis.value_set"

local name_checks = {}

---@param holder table
---@param key string
---@return any
local function get(holder, key)
  return holder[key]
end

---Whether a type is missing only because a file that would define it has failed, which is reported.
---@param mod kernel.Mod
---@param name string
---@return boolean
function name_checks.failed_to_load(mod, name)
  local owner, bare = mods.split(mod, name)
  for _, type_info in ipairs(modules.definitions.dropped) do
    if type_info.name == mods.qualify(mod, name) then return true end
  end
  for _, source in ipairs(sources.list) do
    local runs = source.path:find("/scripts/") and source.mod.name == owner
    local text = runs
      and not modules.definitions.modules[source.path]
      and external.read(source.path)
    for defined in (text or ""):gmatch("aggro%.%a+%s*%(%s*[\"']([^\"']*)") do
      if defined == bare then return true end
    end
  end
  return false
end

---@param mod kernel.Mod
---@param word kernel.Value
local function check_type(mod, word)
  local known, name = modules.definitions.types, word.raw
  if known[mods.qualify(mod, name)] or name_checks.failed_to_load(mod, name) then return end
  if file_checks.is_absent_dependency(mod, name) then return end
  findings.add(word.place, "there is no type " .. validate.unknown(name, known))
end

local BY_CALL = {
  require = file_checks.module,
  ["aggro.world.spawn"] = check_type,
  ["aggro.world.load"] = file_checks.level,
  ["aggro.audio.play"] = file_checks.own_asset,
  ["aggro.audio.music"] = file_checks.own_asset,
  ["aggro.draw.held"] = file_checks.own_asset,
  ["aggro.ui.image"] = file_checks.own_asset,
  [":sound"] = file_checks.asset,
  [":attach"] = file_checks.asset,
}
local BY_MANIFEST_KEY = { level = file_checks.level, player = check_type }

---@param place kernel.Place of a `vec3` of too many numbers
local function report_surplus(place)
  local _, refusal = problems.try(native.vec3, 0, 0, 0, 0) -- for its words; the line adds a hint
  findings.add(place, problems.summary(script_files.explain(problems.at(place, refusal.text))))
end

---@param source kernel.Source
local function check_words(source)
  for _, call in ipairs(source.calls) do
    if call.name == "vec3" and call.arguments[4] then report_surplus(call.place) end
    local action, is_method = BY_CALL[call.name], call.name:find("^:")
    for _, word in ipairs(value_set.words(action and call.arguments[is_method and 2 or 1])) do
      -- Any object may have a method of that name.
      if word.place and (not is_method or word.raw:find("%.%w+$")) then action(source.mod, word) end
    end
  end
  for key, action in next, source.path == source.mod.name .. "/mod.lua" and BY_MANIFEST_KEY or {} do
    for _, word in ipairs(value_set.words(source.stores[key] and source.stores[key][1].set)) do
      action(source.mod, word)
    end
  end
  for word in next, source.words do
    if not source.fragments[word] and file_checks.looks_like_asset(word.raw) then
      file_checks.asset(source.mod, word)
    end
  end
end

---@param source kernel.Source
---@param path string a global, or a field of one
---@param globals table<string, any> those that the sandbox gives and that the mod assigns
---@return string? problem
---@return boolean? warning
local function judge_global(source, path, globals)
  local env, first, rest = modules.env(source.mod), path:match("^([^.]*)%.?(.*)")
  if globals[first] == nil then
    local withheld = pcall(get, env, first)
    if rest == "" and not withheld then
      return "there is no global " .. validate.unknown(first, globals)
    end
    if rest ~= "" and withheld then return ('a mod has no "%s"; it is nil'):format(first), true end
  end
  -- The view has another API, which is not loaded here.
  if first ~= "aggro" or not modules.definitions.modules[source.path] then return nil end
  local holder = env.aggro
  for name in rest:gmatch("[^.]+") do
    local ok, member = pcall(get, holder, name)
    if not ok then return tostring(member):match("^aggro%S* has no .*") end
    if type(getmetatable(member)) ~= "string" or type(member) ~= "table" then return nil end
    holder = member
  end
end

---@param mod kernel.Mod
---@return table<string, any>
local function globals_of(mod)
  local globals = plain.shallow(modules.env(mod))
  for _, source in ipairs(sources.list) do
    for name in next, source.mod == mod and source.assigned or {} do
      globals[name] = true
    end
  end
  return globals
end

function name_checks.run()
  local globals = {}
  for _, mod in native.pairs(findings.checked) do
    globals[mod] = globals_of(mod)
    file_checks.layout(mod)
  end
  for _, source in ipairs(sources.list) do
    check_words(source)
    for path, places in next, source.reads do
      local problem, warning = judge_global(source, path, globals[source.mod])
      for place in next, problem and places or {} do
        findings.add(place, problem or "", warning)
      end
    end
  end
end

return name_checks
