-- Loads each level, with nobody in it, and checks where its spawns and waypoints are.
local assets = require "kernel.mods.assets"
local audit_files = require "commands.check.files"
local audit_names = require "commands.check.names"
local error_log = require "kernel.base.error_log"
local findings = require "commands.check.findings"
local level_files = require "kernel.mods.level_files"
local level_loader = require "kernel.sim.levels.loader"
local native = require "kernel.native"
local places = require "kernel.base.places"
local problems = require "kernel.base.problems"
local sources = require "commands.check.sources"
local validate = require "kernel.base.validate"
local value_set = require "analysis.value_set"

---@class kernel.Placed
---@field prop_set kernel.PropSet
---@field place kernel.Place

local audit_levels = {}

---@param position vec3
---@return string
local function show(position)
  return ("(%.6g, %.6g, %.6g)"):format(position.x, position.y, position.z)
end

---The line of each position that a Lua level writes out.
---@param path string
---@return table<string, kernel.Place[]>
local function places_of_positions(path)
  local found = {}
  for _, call in ipairs(sources.named[path] and sources.named[path].calls or {}) do
    local parts = {}
    for n, axis in ipairs(call.name == "vec3" and { "x", "y", "z" } or {}) do
      local value = next(call.arguments[n] or value_set.NOTHING)
      parts[axis] = value and tonumber(value.raw)
    end
    if parts.x and parts.y and parts.z then
      found[show(parts)] = found[show(parts)] or {}
      table.insert(found[show(parts)], call.place)
    end
  end
  return found
end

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
  if type_name and audit_names.is_casualty(mod, type_name) then return end
  if place ~= whole then return findings.add_raised(problem, path) end
  local list, index = message:match("^(%a+)%[(%d+)%]")
  local quoted = type_name or message:match('"(.-)"')
  place = list and place_of_part(path, list, math.tointeger(tonumber(index)))
    or quoted and sources.find(whole, quoted, quoted)
  if not findings.has(path, message:match("^%a+%[%d+%]: (.*)")) then
    findings.add(place or whole, message)
  end
end

---@param position vec3
---@param size? table
---@return string? # nil if it is on the navmesh
local function off_navmesh(position, size)
  if native.nav.distance(position, position, size) then return nil end
  local nearest = native.nav.nearest(position, size)
  local hint = nearest
    and ("; the nearest ground is at (%.1f, %.1f, %.1f)"):format(nearest.x, nearest.y, nearest.z)
  return ("at %s is off the navmesh%s"):format(show(position), hint or "")
end

---@param draft kernel.Draft
---@param waypoints any a list of positions, or the prefix of points' names
---@return { name?: string, position: vec3 }[]
local function round_of(draft, waypoints)
  local round = {}
  for _, point in ipairs(type(waypoints) == "string" and draft.points or {}) do
    if point.name:sub(1, #waypoints) == waypoints then table.insert(round, point) end
  end
  for _, position in ipairs(type(waypoints) == "table" and waypoints or {}) do
    if native.kind(position) == "vec3" then table.insert(round, { position = position }) end
  end
  return round
end

---@alias kernel.Locator fun(thing: table, near?: kernel.Place): kernel.Place

---@param draft kernel.Draft
---@param spawn table
---@param prop_set kernel.PropSet
---@param locate kernel.Locator
---@param visited table<table, true> gains its waypoints
local function check_footing(draft, spawn, prop_set, locate, visited)
  local props, name, place = prop_set.props, prop_set.type_info.name, locate(spawn)
  if props.movement ~= "walk" and props.movement ~= "character" then return end
  local size = { radius = props.radius, height = props.height }
  local stranded = off_navmesh(spawn.position, size)
  -- A character falls, so it may start high above the ground.
  local below = props.movement == "character"
    and native.physics.raycast(spawn.position, spawn.position - native.vec3(0, 1000, 0))
  if stranded and not (below and not off_navmesh(below.position, size)) then
    findings.add(place, ("the spawn of %s %s"):format(name, stranded))
  end
  local round = round_of(draft, props.waypoints)
  if type(props.waypoints) == "string" and not round[1] then
    findings.add(
      place,
      ("no point's name starts with %s, the waypoints of %s"):format(
        validate.show(props.waypoints),
        name
      )
    )
  end
  for _, point in ipairs(round) do
    local label, problem =
      point.name and (' "%s"'):format(point.name) or "", off_navmesh(point.position, size)
    visited[point] = true
    if problem then
      findings.add(locate(point, place), ("the waypoint%s %s"):format(label, problem))
    elseif not (stranded or native.nav.distance(spawn.position, point.position, size)) then
      local message = "%s cannot reach the waypoint%s at %s"
      findings.add(locate(point, place), message:format(name, label, show(point.position)), true)
    end
  end
end

---@param path string
---@return kernel.Locator
local function locator_for(path)
  local whole = places.at(path)
  local positions = places_of_positions(path)
  return function(thing, near)
    if thing.line then return places.at(thing.file or path, thing.line) end
    local written = positions[show(thing.position)] or {}
    local named = sources.find(whole, thing.name, thing.type)
    return thing.name and named
      or written[2] and near
      or written[#written]
      or named
      or near
      or whole
  end
end

---@param mod kernel.Mod
---@param path string
---@param placed kernel.Placed[]
local function check_level(mod, path, placed)
  error_log.clear()
  local request = { mod = mod, source = path:match("^.-/assets/(.*)"), for_play = true }
  local ok, draft = problems.try(level_loader.read, request)
  for _, problem in ipairs(error_log.errors) do
    add_problem(mod, path, problem)
  end
  if not ok then return add_problem(mod, path, draft) end
  native.level.enter()
  local locate, visited = locator_for(path), {}
  for _, spawn in ipairs(draft.spawns) do
    local prop_set = level_loader.prop_set(draft, spawn)
    table.insert(placed, { prop_set = prop_set, place = locate(spawn) })
    check_footing(draft, spawn, prop_set, locate, visited)
  end
  -- An editor's file has many empties that mark no place to walk to.
  for _, point in ipairs(sources.named[path] and draft.points or {}) do
    local problem = not visited[point] and off_navmesh(point.position)
    if problem then
      findings.add(locate(point), ('the point "%s" %s'):format(point.name, problem), true)
    end
  end
end

---@return kernel.Placed[] # every spawn that can be made
function audit_levels.run()
  local placed = {}
  for _, mod in native.pairs(findings.checked) do
    for _, path in ipairs(assets.under(mod.name .. "/assets/levels")) do
      local broken = sources.named[path] and sources.named[path].broken
      if level_files.ENDINGS[audit_files.ending(path)] and not broken then
        check_level(mod, path, placed)
      end
    end
  end
  return placed
end

return audit_levels
