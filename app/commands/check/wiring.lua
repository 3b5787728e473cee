-- Checks what level pieces name: their targets, destinations, keys and types. Any other type may
-- have its own meaning for such a prop.
local findings = require "commands.check.findings"
local idle_pieces = require "commands.check.idle_pieces"
local level_names = require "commands.check.level_names"
local locations = require "commands.check.locations"
local map_targets = require "commands.check.map_targets"
local mods = require "kernel.mods.mods"
local native = require "kernel.native"
local piece_fields = require "analysis.piece_fields"
local spawned_pieces = require "commands.check.spawned_pieces"
local validate = require "kernel.base.validate"

local wiring_checks = {}

---@class kernel.Wired a piece, and what it could name
---@field placed kernel.Placed
---@field known kernel.LevelNames
---@field missed table<string, true> the names that have been reported in its level
---@field report fun(name: any, problem: string, warning?: boolean) about the prop being checked

---@type table<string, fun(wired: kernel.Wired, value: any)>
local BY_KIND = {}

---An event that none of them handles is a mistake only if it is nearly one that they do.
---@param wired kernel.Wired
---@param name string
local function check_event(wired, name)
  local event, handled = wired.placed.prop_set.props.event, wired.known.events[name]
  local meant = type(event) == "string" and handled and native.suggest(event, handled)
  if not meant or handled[event] then return end
  local problem = '"%s" does not handle the event %s'
  wired.report(name, problem:format(name, validate.unknown(event, handled)), true)
end

function BY_KIND.actors(wired, value)
  for _, name in ipairs(piece_fields.names(value)) do
    if not level_names.has_actor(wired.known, name) then
      wired.missed[name] = true
      wired.report(name, "no actor is named " .. validate.unknown(name, wired.known.actors))
    elseif value == wired.placed.prop_set.props.target then
      check_event(wired, name)
    end
  end
end

function BY_KIND.place(wired, value)
  local known = wired.known
  for _, name in ipairs(native.kind(value) ~= "vec3" and piece_fields.names(value) or {}) do
    if not (known.points[name] or level_names.has_actor(known, name)) then
      wired.report(name, "no point or actor is named " .. validate.unknown(name, known.places))
    end
  end
end

function BY_KIND.prefix(wired, value)
  local prefix = tostring(value)
  for name in next, wired.known.points do
    if name:sub(1, #prefix) == prefix then return end
  end
  wired.report(
    prefix,
    "no point's name starts with " .. validate.unknown(prefix, wired.known.points)
  )
end

function BY_KIND.places(wired, value)
  local names = type(value) == "string" and piece_fields.names(value) or value
  for _, name in ipairs(type(names) == "table" and names or {}) do
    if type(name) == "string" then BY_KIND.prefix(wired, name) end
  end
end

function BY_KIND.types(wired, value)
  local types = level_names.types()
  for _, name in ipairs(piece_fields.names(value)) do
    local is_absent = name:find(":", 1, true) and not mods.named[name:match("^[^:]*")]
    if not types[name] then
      wired.report(name, "there is no type " .. validate.unknown(name, types), is_absent)
    end
  end
end

-- It may come from a level of another mod, so this only warns.
function BY_KIND.key(wired, value)
  local name = tostring(value)
  if level_names.items[name] or level_names.in_scripts(name) then return end
  wired.report(name, "nothing gives the item " .. validate.unknown(name, level_names.items), true)
end

function BY_KIND.number(wired, value)
  if type(value) == "number" then return end
  wired.report(value, ("it must be a number, not %s"):format(validate.show(value)))
end

function BY_KIND.flag(wired, value)
  if type(value) == "boolean" or value == 0 or value == 1 then return end
  wired.report(value, ("it must be true or false, not %s"):format(validate.show(value)))
end

---@param placed kernel.Placed
---@param key string
---@return fun(name: any, problem: string, warning?: boolean)
local function reporter(placed, key)
  local prop_set = placed.prop_set
  local label = prop_set.type_info.name
  if prop_set.props.name then label = ('%s "%s"'):format(label, prop_set.props.name) end
  return function(name, problem, warning)
    local text = type(name) == "string" and name or nil
    local place = rawget(prop_set.own, key) == nil
        and locations.find_in_type(prop_set.type_info, key, text)
      or locations.find(placed.place, key, text)
      or locations.find(placed.place, key)
    findings.add(place or placed.place, ('%s: for "%s", %s'):format(label, key, problem), warning)
  end
end

---@param wired kernel.Wired
local function check_spawner(wired)
  local props = wired.placed.prop_set.props
  local has_kind = props.kind ~= nil
  wired.report = reporter(wired.placed, "kind")
  for _, wave in ipairs(type(props.waves) == "table" and props.waves or {}) do
    if type(wave) == "table" and wave.kind then
      has_kind = true
      BY_KIND.types(wired, wave.kind)
    end
  end
  if not has_kind then wired.report(nil, "no type is given, so it brings nobody", true) end
end

---@param placed kernel.Placed
---@param known kernel.LevelNames
---@param missed table<string, true>
local function check_piece(placed, known, missed)
  local type_info, props = placed.prop_set.type_info, placed.prop_set.props
  local wired = { placed = placed, known = known, missed = missed }
  for _, field in ipairs(piece_fields.of(type_info) or {}) do
    local key, kind = field[1], field[2]
    -- A teleporter with no `to` goes to its target.
    if key == "target" and type_info.lineage["base:teleporter"] and not props.to then
      kind = "place"
    end
    if BY_KIND[kind] and props[key] then
      wired.report = reporter(placed, key)
      BY_KIND[kind](wired, props[key])
    end
  end
  if type_info.lineage["base:spawner"] then check_spawner(wired) end
end

local levels = {} ---@type { known: kernel.LevelNames, spawns: kernel.Placed[], loose?: table[] }[]

---@param draft kernel.Draft
---@param spawns kernel.Placed[] its own
function wiring_checks.note_level(draft, spawns)
  local known = level_names.of_level(draft, spawns)
  table.insert(levels, { known = known, spawns = spawns, loose = draft.loose_targets })
end

---Follows the reading of every level, since a key may come from an earlier one.
function wiring_checks.run()
  for _, level in ipairs(levels) do
    local missed = {}
    for _, placed in ipairs(level.spawns) do
      check_piece(placed, level.known, missed)
    end
    idle_pieces.check(level.spawns)
    map_targets.check(level.loose or {}, level.known, missed)
  end
  spawned_pieces.run()
end

return wiring_checks
