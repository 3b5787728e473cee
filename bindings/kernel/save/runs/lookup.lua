-- Finds what a save has named, in the scripts as they are now. A save may be anything, so it is
-- given only what a mod could get for itself, and nothing that runs text as code.
local bytecode = require "kernel.base.bytecode"
local compiler = require "kernel.mods.compiler"
local digests = require "kernel.save.runs.digests"
local external = require "kernel.external.external"
local format = require "kernel.save.runs.format"
local mods = require "kernel.mods.mods"
local modules = require "kernel.mods.modules"
local naming = require "kernel.save.runs.naming"
local native = require "kernel.native"
local problems = require "kernel.base.problems"
local script_files = require "kernel.base.script_files"

local REACHING_OUTSIDE = { "load", "loadfile", "dofile", "collectgarbage", "io", "os", "debug" }

---@class kernel.Lookup
---@field driver? kernel.Mod
---@field mods table<string, kernel.Mod>
---@field refused table<any, true>
---@field functions table<any, table<integer, kernel.Prototype>> by file, and by digest
---@field prototypes table<function, kernel.Prototype>
local Lookup = {}
Lookup.__index = Lookup

---A file that a `run` required has not run yet in a new process.
---@param path any
---@return kernel.Module?
local function module_at(path)
  local mod = type(path) == "string" and mods.named[path:match("^([^/]+)/scripts/.+%.lua$")]
  if mod and external.real(path) == path then
    local ok, problem = problems.try(modules.run, mod, path)
    if not ok then error(format.refusal(problems.format(problem))) end
  end
  return modules.definitions.modules[path]
end

---@param closure any
---@param name any
---@return integer?
local function upvalue_named(closure, name)
  for i = 1, naming.is_from_file(closure) and debug.getinfo(closure, "u").nups or 0 do
    if debug.getupvalue(closure, i) == name then return i end
  end
end

---@type table<any, fun(from: any, key: any): any>
local STEPS = {
  builtins = naming.builtins,
  globals = function(_, name)
    return modules.definitions.envs[mods.named[name]]
  end,
  module = function(_, path)
    return (module_at(path) or {}).value
  end,
  type = function(_, name)
    return (modules.definitions.types[name] or {}).type
  end,
  field = function(from, key)
    return type(from) == "table" and native.read_only.rawget(from, key) or nil
  end,
  metatable = function(from)
    return type(from) == "table" and naming.metatable_of(from) or nil
  end,
  upvalue = function(from, name)
    local i = upvalue_named(from, name)
    return i and select(2, debug.getupvalue(from, i))
  end,
}

---@param way any[]
---@param last integer
---@return any
local function follow(way, last)
  local value
  for i = 1, last, 2 do
    value = STEPS[way[i]](value, way[i + 1])
    if not value then
      error(format.refusal(('"%s" is gone'):format(native.tostring(way[i + 1]))))
    end
  end
  return value
end

---@param way any[]
---@return any
function Lookup:value(way)
  local value = follow(way, #way)
  if self.refused[value] then error(format.refusal("it holds what reaches outside the game")) end
  return value
end

---@param way any[] to a file-level local
---@param name string
---@return function closure that has it
---@return integer upvalue
function Lookup.variable(_, way, name)
  local closure = follow(way, #way - 2)
  return closure,
    upvalue_named(closure, name) or error(format.refusal(('"%s" is gone'):format(name)))
end

---@param f any
---@return kernel.Prototype?
function Lookup:prototype(f)
  if not self.prototypes[f] and type(f) == "function" then self.prototypes[f] = bytecode.of(f) end
  return self.prototypes[f]
end

---@param file string|false false stands for any of the driver's
---@return kernel.Module[]
function Lookup:modules_for(file)
  if file then return { module_at(file) or error(format.refusal(("%s is gone"):format(file))) } end
  local found = {}
  for _, module in native.pairs(script_files.by_path) do
    if module.mod == self.driver then table.insert(found, module) end
  end
  return found
end

---@param file string|false
---@param digest any
---@return function # whose upvalues are still to be given, but for its globals
function Lookup:closure(file, digest)
  local key = file or ""
  if not self.functions[key] then
    local listed = {}
    self.functions[key] = listed
    for _, module in ipairs(self:modules_for(file)) do
      local chunk = compiler.compile(module.text, module.path, {})
      digests.list_functions(assert(bytecode.of(chunk)), listed)
    end
  end
  local prototype = self.functions[key][digest] or error(format.refusal("its code has changed"))
  local closure = bytecode.closure(prototype)
  local env = modules.env(script_files.by_path[prototype.file].mod)
  for i, name in ipairs(prototype.names) do
    debug.setupvalue(closure, i, name == "_ENV" and env or nil)
  end
  self.prototypes[closure] = prototype
  return closure
end

---@param load kernel.Load
---@return kernel.Lookup
return function(load)
  local envs, refused = { load.driver and load.driver.env }, {}
  for _, env in next, modules.definitions.envs do
    table.insert(envs, env)
  end
  for _, env in ipairs(envs) do
    refused[env] = true
    for _, name in ipairs(REACHING_OUTSIDE) do
      local value = rawget(env, name) or env
      refused[value] = true
      for _, member in next, value ~= env and type(value) == "table" and value or {} do
        refused[member] = true
      end
    end
  end
  return setmetatable(
    { driver = load.driver, mods = load.mods, refused = refused, functions = {}, prototypes = {} },
    Lookup
  )
end
