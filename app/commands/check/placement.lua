-- Checks that a level's spawns, waypoints and points are on the navmesh.
local findings = require "commands.check.findings"
local locations = require "commands.check.locations"
local native = require "kernel.native"
local nav_size = require "kernel.sim.types.nav_size"
local places = require "kernel.base.places"
local platform_checks = require "commands.check.platforms"
local sources = require "commands.check.sources"
local spawns = require "kernel.sim.levels.spawns"
local validate = require "kernel.base.validate"
local value_set = require "analysis.value_set"

---@class kernel.Placed
---@field prop_set kernel.PropSet
---@field place kernel.Place

local placement = {}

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
local function route_of(draft, waypoints)
  local route = {}
  for _, point in ipairs(type(waypoints) == "string" and draft.points or {}) do
    if point.name:sub(1, #waypoints) == waypoints then table.insert(route, point) end
  end
  for _, position in ipairs(type(waypoints) == "table" and waypoints or {}) do
    if native.kind(position) == "vec3" then table.insert(route, { position = position }) end
  end
  return route
end

---@alias kernel.Locator fun(thing: table, near?: kernel.Place): kernel.Place

---@param draft kernel.Draft
---@param spawn table
---@param prop_set kernel.PropSet
---@param locate kernel.Locator
---@param visited table<table, true> gains its waypoints
local function check_spawn(draft, spawn, prop_set, locate, visited)
  local props = prop_set.props
  local name = prop_set.type_info.name
  local place = locate(spawn)
  if props.movement ~= "walk" and props.movement ~= "character" then return end
  local size = nav_size.of(props)
  local stranded = off_navmesh(spawn.position, size)
  -- A character falls, so it may start high above the ground.
  local below = props.movement == "character"
    and native.physics.raycast(spawn.position, spawn.position - native.vec3(0, 1000, 0))
  if stranded and not (below and not off_navmesh(below.position, size)) then
    findings.add(place, ("the spawn of %s %s"):format(name, stranded))
  end
  local route = route_of(draft, props.waypoints)
  if type(props.waypoints) == "string" and not route[1] then
    findings.add(
      place,
      ("no point's name starts with %s, the waypoints of %s"):format(
        validate.show(props.waypoints),
        name
      )
    )
  end
  for _, point in ipairs(route) do
    local label = point.name and (' "%s"'):format(point.name) or ""
    local problem = off_navmesh(point.position, size)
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
    local named = locations.find(whole, thing.name, thing.type)
    return thing.name and named
      or written[2] and near
      or written[#written]
      or named
      or near
      or whole
  end
end

---@param draft kernel.Draft of the level that has been entered
---@param path string
---@param placed kernel.Placed[] gains its spawns
function placement.check(draft, path, placed)
  local locate, visited = locator_for(path), {}
  local before, platforms = #placed, {}
  for _, spawn in ipairs(draft.spawns) do
    local prop_set = spawns.prop_set(draft, spawn)
    table.insert(placed, { prop_set = prop_set, place = locate(spawn) })
    if prop_set.props.movement == "platform" then
      platform_checks.check_route(prop_set, locate(spawn))
      table.insert(platforms, { position = spawn.position, props = prop_set.props })
    end
  end
  for i, spawn in ipairs(draft.spawns) do
    if not platform_checks.carries(platforms, spawn.position) then
      check_spawn(draft, spawn, placed[before + i].prop_set, locate, visited)
    end
  end
  -- An editor's file has many points that mark no place to walk to, even as a Lua level's mesh.
  for _, point in ipairs(sources.named[path] and draft.points or {}) do
    local problem = not (point.file or visited[point]) and off_navmesh(point.position)
    if problem and not platform_checks.stops_at(platforms, point.name) then
      findings.add(locate(point), ('the point "%s" %s'):format(point.name, problem), true)
    end
  end
end

return placement
