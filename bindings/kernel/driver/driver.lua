-- The scripts that drive the world from their top level.
local driver_stdlib = require "kernel.driver.stdlib"
local external = require "kernel.external.external"
local launch = require "kernel.driver.launch"
local mods = require "kernel.mods.mods"
local modules = require "kernel.mods.modules"
local namespace = require "kernel.base.namespace"
local native = require "kernel.native"
local problems = require "kernel.base.problems"
local sandbox = require "kernel.mods.sandbox"
local saves = require "kernel.save.saves"
local script_files = require "kernel.base.script_files"
local sim = require "kernel.driver.sim"
local validate = require "kernel.base.validate"

local driver = {}

---Makes a mod that drives the world. One inside a real mod shares that mod's name and data.
---@param name string
---@param folder string
---@param host? kernel.Mod
---@return kernel.Mod
function driver.create(name, folder, host)
  local mod = host and setmetatable({}, { __index = host }) or mods.create(name, folder)
  mod.driver, mod.search_folders = true, { folder, host and host.name .. "/tests" }
  local env, members = modules.env(mod), { decals = native.decals }
  members.profile = native.profile.take
  for key, member in native.pairs(sim) do
    members[key] = native.guard.wrap("sim." .. key, member)
  end
  env.aggro.sim = namespace.create("aggro.sim", members)
  env.print = function(...)
    io.stdout:write(sandbox.printed(...), "\n")
  end
  driver.current, saves.driver = mod, mod
  return mod
end

---Calls a driver's own code, which may take as long as it likes.
---@param body function
---@return boolean ok
---@return kernel.Problem?
function driver.call(body, ...)
  local ok, failure = native.guard.pcall_unwatched(body, ...)
  return ok, not ok and problems.of(failure) or nil
end

---@param mod kernel.Mod
---@param path string
---@param shown? string
function driver.run_file(mod, path, shown, ...)
  local chunk = modules.compile(mod, path, modules.env(mod), shown)
  local _, problem = driver.call(chunk, ...)
  launch.finish()
  if problem then problems.raise(script_files.explain(problem)) end
end

---@param words string[] the script's path, and its arguments
function driver.run_script(words)
  local path = validate.must(external.absolute(words[1]))
  local mod = driver.create("script", path:match("^(.*)/"))
  local env = modules.env(mod)
  driver_stdlib.give(env)
  env.arg = table.move(words, 1, #words, 0, {})
  driver.run_file(mod, path, words[1], table.unpack(words, 2))
end

return driver
