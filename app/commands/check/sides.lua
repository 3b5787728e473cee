-- Finds calls to the view's part of the API from the simulation's scripts, and the reverse.
local external = require "kernel.external.external"
local findings = require "commands.check.findings"
local mods = require "kernel.mods.mods"
local script_files = require "kernel.base.script_files"
local sides = require "kernel.base.sides"
local sources = require "commands.check.sources"
local value_set = require "analysis.value_set"

local side_checks = {}

---Marks a file, and all that it may require.
---@param source? kernel.Source
---@param reached table<kernel.Source, true>
local function reach(source, reached)
  if not source or reached[source] then return end
  reached[source] = true
  for _, call in ipairs(source.calls) do
    for _, word in ipairs(value_set.words(call.name == "require" and call.arguments[1] or nil)) do
      local owner, rest = mods.split(source.mod, word.raw)
      local stem = owner .. "/scripts/" .. rest:gsub("%.", "/")
      local path = external.real(stem .. ".lua") or external.real(stem .. "/init.lua")
      reach(sources.named[path], reached)
    end
  end
end

---@param source kernel.Source
---@param name string
---@return boolean # whether it asks if it has that, or what that is in, as a shared module does
local function asks_first(source, name)
  local text = script_files.by_path[source.path].text
  for _, part in ipairs({ name, name:match("^(aggro%.[%w_]+)%.") }) do
    for _, test in ipairs({ " then", " and", " ~= nil", " == nil" }) do
      if text:find(part .. test, 1, true) then return true end
    end
  end
  return false
end

---@param source kernel.Source
---@param here string its side
local function check_calls(source, here)
  for _, call in ipairs(source.calls) do
    local side, advice = sides.of(call.name)
    if advice and side ~= here and not asks_first(source, call.name) then
      findings.add(call.place, advice)
    end
  end
end

function side_checks.run()
  local simulation, view = {}, {}
  for _, source in ipairs(sources.list) do
    local path = source.path:lower():match("/.*")
    local is_entry = path:find("^/scripts/enemies/") or path == "/scripts/init.lua"
    if is_entry or path:find("^/assets/") then reach(source, simulation) end
    if path:find("^/scripts/view/") then reach(source, view) end
  end
  for _, source in ipairs(sources.list) do
    -- A module that both require may have functions for each.
    if simulation[source] ~= view[source] then
      check_calls(source, view[source] and "view" or "simulation")
    end
  end
end

return side_checks
