-- Loads each level, with nobody in it, and reports what is wrong with it.
local assets = require "kernel.mods.assets"
local error_log = require "kernel.base.error_log"
local exit_checks = require "commands.check.exits"
local file_checks = require "commands.check.files"
local findings = require "commands.check.findings"
local level_files = require "kernel.mods.level_files"
local level_loader = require "kernel.sim.levels.loader"
local locations = require "commands.check.locations"
local name_checks = require "commands.check.names"
local native = require "kernel.native"
local placement = require "commands.check.placement"
local places = require "kernel.base.places"
local problems = require "kernel.base.problems"
local sources = require "commands.check.sources"
local value_set = require "analysis.value_set"
local wiring_checks = require "commands.check.wiring"

local level_checks = {}

---@param path string
---@param list string such as "boxes"
---@param index? integer
---@return kernel.Place?
local function place_of_part(path, list, index)
  local root = sources.named[path] and sources.named[path].result or value_set.NOTHING
  local whole = places.at(path)
  local parts = value_set.index(
    value_set.index(root, value_set.exactly(list), whole),
    value_set.exactly(index),
    whole
  )
  for part in next, parts do
    if part.line then return places.at(path, part.line) end
  end
end

---@param mod kernel.Mod
---@param path string
---@param problem kernel.Problem
local function add_problem(mod, path, problem)
  local whole = places.at(path)
  local place, message = findings.of_problem(problems.about(problem, path))
  local type_name = message:match('there is no type "(.-)"')
  if type_name and name_checks.failed_to_load(mod, type_name) then return end
  if place ~= whole then return findings.add_raised(problem, path) end
  local list, index = message:match("^(%a+)%[(%d+)%]")
  local quoted = type_name or message:match('"(.-)"')
  place = list and place_of_part(path, list, math.tointeger(tonumber(index)))
    or quoted and locations.find(whole, quoted, quoted)
  if not findings.has(path, message:match("^%a+%[%d+%]: (.*)")) then
    findings.add(place or whole, message)
  end
end

---@param mod kernel.Mod
---@param path string
---@param placed kernel.Placed[]
local function check_level(mod, path, placed)
  error_log.clear()
  local request = { mod = mod, source = path:match("^.-/assets/(.*)"), for_play = true }
  local ok, level = problems.try(level_loader.read, request)
  for _, problem in ipairs(error_log.errors) do
    add_problem(mod, path, problem)
  end
  if not ok then return add_problem(mod, path, level) end
  native.level.enter()
  local first = #placed + 1
  placement.check(level, path, placed)
  local own = table.move(placed, first, #placed, 1, {})
  wiring_checks.note_level(level, own)
  -- A spawn that was left out may be the way.
  if not error_log.errors[1] then exit_checks.check_level(level, own) end
end

---@return kernel.Placed[] # every spawn that can be made
function level_checks.run()
  local placed = {}
  for _, mod in native.pairs(findings.checked) do
    for _, path in ipairs(assets.under(mod.name .. "/assets/levels")) do
      local broken = sources.named[path] and sources.named[path].broken
      if level_files.ENDINGS[file_checks.ending(path)] and not broken then
        check_level(mod, path, placed)
      end
    end
  end
  wiring_checks.run()
  exit_checks.run()
  return placed
end

return level_checks
