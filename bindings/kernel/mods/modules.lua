-- Runs mods' files. All that they define (globals, modules, types and handlers) is one set of
-- definitions. A reload makes a new set beside the old one, and keeps it only if all of it succeeds.
local assets = require "kernel.mods.assets"
local compiler = require "kernel.mods.compiler"
local error_log = require "kernel.base.error_log"
local external = require "kernel.external.external"
local mods = require "kernel.mods.mods"
local module_paths = require "kernel.mods.module_paths"
local native = require "kernel.native"
local plain = require "kernel.base.plain"
local problems = require "kernel.base.problems"
local sandbox = require "kernel.mods.sandbox"
local script_files = require "kernel.base.script_files"
local validate = require "kernel.base.validate"

---@class kernel.Module
---@field path string
---@field mod kernel.Mod
---@field text string
---@field needs table<string, true> the paths that it has required
---@field loading? boolean
---@field value? any

---@class kernel.Definitions
---@field envs table<kernel.Mod, table>
---@field modules table<string, kernel.Module>
---@field types table<string, kernel.Type>
---@field type_order kernel.Type[]
---@field dropped kernel.Type[] those that were not sound
---@field failures table<string, string> the text of each file that failed, by its path and the error
---@field located table<string, string> the path of each module that has been required
---@field mods table<string, kernel.Mod>
---@field listeners table<string, kernel.Listener[]>
---@field spans integer[] the ages of the first and last object, each time that its files were running
---@field waiting? string[] the loading mod's files that have yet to run

local modules = {}

local env_hooks = {}

---@param hook fun(env: table, mod: kernel.Mod) adds to the globals that a mod starts with
function modules.on_new_env(hook)
  table.insert(env_hooks, hook)
end

---@return kernel.Definitions
function modules.begin()
  modules.definitions = {
    envs = {},
    modules = {},
    types = {},
    type_order = {},
    dropped = {},
    listeners = {},
    failures = {},
    located = {},
    mods = plain.shallow(mods.named),
    spans = { native.age({}), math.maxinteger },
  }
  return modules.definitions
end

---@return kernel.Module? # the file whose code is calling
function modules.calling()
  return script_files.by_path[native.guard.caller()]
end

---@return kernel.Mod
function modules.calling_mod()
  local module = modules.calling()
  return module and module.mod or mods.game
end

---@param mod kernel.Mod
---@param path string
---@param env table
---@param shown? string the name for errors, if not the path
---@return function chunk
---@return kernel.Module
function modules.compile(mod, path, env, shown)
  shown = shown or path
  local text = validate.must(external.read(path))
  local chunk = compiler.compile(text, shown, env, mod.owner)
  script_files.by_path[shown] = { path = shown, mod = mod, text = text, needs = {} }
  return chunk, script_files.by_path[shown]
end

---Runs a mod's file, unless these definitions already have it.
---@param mod kernel.Mod
---@param path string
---@return any
function modules.run(mod, path)
  local env, loaded = modules.env(mod), mod.driver and mod or modules.definitions
  local module = loaded.modules[path]
  if module and module.loading then
    validate.fail("%s requires itself, by way of this file", path)
  end
  if module then return module.value end
  local chunk
  chunk, module = modules.compile(mod, path, env)
  loaded.modules[path] = module
  module.loading = true
  local was_defining = native.guard.set_defining(not mod.driver)
  local ok, value = native.guard.call(chunk)
  local spans = modules.definitions.spans
  if not mod.driver and spans[2] < math.maxinteger then -- it was first required in play
    table.insert(spans, native.age(chunk))
    table.insert(spans, native.age({}))
  end
  native.guard.set_defining(was_defining)
  module.loading = false
  module.value = value == nil or value
  if ok then return module.value end
  loaded.modules[path] = nil
  problems.raise(problems.of(value))
end

---Makes part of the definitions. At the start, a failure costs only what that part defines. Later it
---refuses the reload, unless that part was not running: its mod is new, or it failed so before.
---@param old? kernel.Definitions
---@param mod kernel.Mod
---@param path? string the file that the part comes from
---@param action function
---@return boolean
function modules.attempt(old, mod, path, action, ...)
  local ok, failure = native.guard.pcall_watched(action, ...)
  if ok then return true end
  local problem = problems.of(failure)
  local key = ("%s %s"):format(path, problems.headline(problem))
  local text = path and external.read(path) or ""
  if old and (mod.driver or old.mods[mod.name]) and old.failures[key] ~= text then
    problems.raise(problem)
  end
  modules.definitions.failures[key] = text
  mods.note_problem(mod, problems.headline(problem))
  error_log.error(path and problems.about(problem, path) or problem)
  return false
end

---@param mod kernel.Mod
---@return table
function modules.create_env(mod)
  local env = sandbox.create(mod)
  for _, hook in ipairs(env_hooks) do
    hook(env, mod)
  end
  rawset(
    env,
    "require",
    native.guard.wrap("require", function(name)
      validate.argument("require", 1, "name", name, "string")
      local owner, path = module_paths.find(mod, name, modules.definitions.located)
      local caller = modules.calling()
      if caller then caller.needs[path] = true end
      return modules.run(owner, path)
    end)
  )
  return env
end

---A driver keeps its globals and its own modules through every reload.
---@param mod kernel.Mod
---@return table
function modules.env(mod)
  if mod.driver then
    mod.env = mod.env or modules.create_env(mod)
    mod.modules = mod.modules or {}
    return mod.env
  end
  local envs = modules.definitions.envs
  envs[mod] = envs[mod] or modules.create_env(mod)
  return envs[mod]
end

---@param folder string
---@return string[]
function modules.scripts_under(folder)
  local paths = {}
  for _, path in ipairs(assets.under(external.real(folder) or folder)) do
    if path:lower():find("%.lua$") then table.insert(paths, path) end
  end
  return paths
end

return modules
