-- The changes that can be made to a simulation between ticks. Each takes one string, which is all
-- that a recording holds of it, and so may be anyone's.
local driver = require "kernel.driver.driver"
local evaluator = require "kernel.debug.evaluator"
local levels = require "kernel.sim.levels.levels"
local mods = require "kernel.mods.mods"
local native = require "kernel.native"
local saves = require "kernel.save.saves"
local start_data = require "kernel.sim.levels.start_data"
local validate = require "kernel.base.validate"

---@type table<string, fun(argument: string)>
local changes = {}

---@param argument string
---@return string[]
local function words_of(argument)
  local words = {}
  for word in argument:gmatch("([^\0]*)\0") do
    table.insert(words, word)
  end
  return words
end

---@param argument string nothing, or a name and a zero byte, and then any packed options
function changes.start_level(argument)
  local name, mod = words_of(argument)[1], mods.game ---@type string?, kernel.Mod
  local options = start_data.unpack(argument:match("\0(.+)"))
  local data = type(options.data) == "string" and options.data or nil
  if name and not options.afresh then data = data or levels.start_data() end
  if not name then
    name, mod = mods.setting("level")
  end
  local source = validate.must(name, mods.game.folder .. '/mod.lua names no "level"')
  local restore_storage = options.afresh and mods.clear_storage()
  local request = { mod = mod, source = source, any_path = true, for_play = true, data = data }
  local ok, problem = pcall(levels.load, request)
  if ok then return end
  if restore_storage then restore_storage() end
  error(problem, 0)
end

function changes.restart_level()
  levels.load(levels.current.request)
end

function changes.load(bytes)
  local loaded, problem = saves.restore(bytes)
  if not loaded then error(problem, 0) end
end

function changes.console(argument)
  local x, y, z, ahead_x, ahead_y, ahead_z, at = string.unpack("<ffffff", argument)
  evaluator.evaluate(argument:sub(at), native.vec3(x, y, z), native.vec3(ahead_x, ahead_y, ahead_z))
end

function changes.run_script(argument)
  driver.run_script(words_of(argument))
end

function changes.run_demo()
  local file, mod = mods.setting("demo")
  if not file then validate.fail('%s/mod.lua names no "demo"', mods.game.folder) end
  driver.run_file(driver.create(mod.name, mod.folder, mod), mod.name .. "/" .. file)
end

---@param name string one of those above; or "NAME@COMMAND", for one in that command's changes.lua
---@param argument string
return function(name, argument)
  local own_name, command = name:match("^([%l_]+)@(%l+)$")
  local known = command and require(("commands.%s.changes"):format(command)) or changes
  local change = known[own_name or name]
  if not change then validate.fail("there is no change %s", validate.show(name)) end
  change(argument)
end
