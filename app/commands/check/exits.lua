-- Checks that the player can get from its start to each of a level's exits.
local Playthrough = require "commands.check.playthrough"
local athletes = require "commands.check.athletes"
local entities = require "kernel.sim.levels.entities"
local findings = require "commands.check.findings"
local fixtures = require "commands.check.fixtures"
local level_names = require "commands.check.level_names"
local mods = require "kernel.mods.mods"
local native = require "kernel.native"
local sources = require "commands.check.sources"
local types = require "kernel.sim.types.types"

local exit_checks = {}

---@class kernel.DeadEnd
---@field exit kernel.Fixture
---@field reason string
---@field keys string[] that were missed, and that this level does not give

local dead_ends = {} ---@type kernel.DeadEnd[]

---@param position vec3
---@return string
local function show(position)
  return ("(%.1f, %.1f, %.1f)"):format(position.x, position.y, position.z)
end

---@param fixture kernel.Fixture
---@return string
local function describe(fixture)
  local name = fixture.props.name and (' "%s"'):format(fixture.props.name) or ""
  return ("%s%s at %s"):format(fixture.placed.prop_set.type_info.name, name, show(fixture.position))
end

---@param method string such as ":push"
---@return boolean
local function scripts_call(method)
  for _, source in ipairs(sources.list) do
    for _, call in ipairs(source.path:find("^[^/]*/scripts/") and source.calls or {}) do
      if call.name == method then return true end
    end
  end
  return false
end

---@return boolean
local function scripts_may_help()
  return scripts_call(":teleport")
    or level_names.in_scripts("unlock")
    or level_names.in_scripts("enable")
end

---@param draft kernel.Draft
---@param all kernel.Fixture[]
---@return table? props
---@return vec3? position
local function find_player(draft, all)
  for _, fixture in ipairs(all) do
    if fixture.props.team == "player" then return fixture.props, fixture.position end
  end
  local name, mod = mods.setting("player")
  local found, type_info = pcall(types.find, mod, name)
  local start = entities.start(draft)
  return found and type_info.type.props or nil, start and start.position or native.level.roomiest()
end

---@param all kernel.Fixture[]
---@return number
local function tallest_crate(all)
  local tallest = 0
  for _, fixture in ipairs(all) do
    if fixture.props.movement == "body" then tallest = math.max(tallest, fixture.props.height) end
  end
  return tallest
end

---@param door kernel.Fixture
---@return string
local function why_shut(door)
  if door.props.key then
    return ('whose key "%s" is given by nothing that can be reached'):format(door.props.key)
  end
  local is_locked = fixtures.flag(door.props.locked) and door.lineage["base:door"]
  return ("which nothing that can be reached %s"):format(is_locked and "unlocks" or "opens")
end

---@param play kernel.Playthrough
---@param exit kernel.Fixture
---@return kernel.DeadEnd? # nil if the player has no ground to start from, which is reported anyway
---@return kernel.Fixture? # the nearest door that it has found shut
local function find_dead_end(play, exit)
  local nearest, keys, door = play.explorer:nearest_to(exit.position), {}, nil
  if not nearest then return nil end
  local function distance(fixture)
    return (fixture.position - exit.position):length()
  end
  for _, fixture in ipairs(play.fixtures) do
    local key = play.reached[fixture] and not play.fired[fixture] and fixture.props.key
    if key and not play.offered[tostring(key)] then table.insert(keys, tostring(key)) end
    local is_shut = play.reached[fixture] and play.explorer.blockers[fixture]
    if is_shut and (not door or distance(fixture) < distance(door)) then door = fixture end
  end
  local reason = ("the way ends at %s, %.1f m from it"):format(
    show(nearest),
    (nearest - exit.position):length()
  )
  if not play.reached[exit] then return { exit = exit, reason = reason, keys = keys }, door end
  if not exit.props.key then
    return { exit = exit, reason = "nothing that can be reached enables it", keys = keys }
  end
  reason = ('its key "%s" is given by nothing that can be reached'):format(exit.props.key)
  return { exit = exit, reason = reason, keys = keys }
end

---A door is to blame if the exit can be reached once all the doors are open.
---@param play kernel.Playthrough
---@param exits kernel.Fixture[]
local function note_dead_ends(play, exits)
  local doors = {}
  for _, exit in ipairs(exits) do
    local dead_end, door
    if not play.fired[exit] then
      dead_end, door = find_dead_end(play, exit)
    end
    dead_ends[#dead_ends + 1] = dead_end
    if dead_end and door then doors[dead_end] = door end
  end
  for _, fixture in ipairs(play.fixtures) do
    play.explorer:open(fixture)
  end
  if next(doors) then play:run(exits) end
  for dead_end, door in next, doors do
    if play.reached[dead_end.exit] then
      dead_end.reason = ("the way ends at %s, %s"):format(describe(door), why_shut(door))
    end
  end
end

---@param placed kernel.Placed
---@return boolean
local function is_exit(placed)
  local lineage = placed.prop_set.type_info.lineage
  return lineage["base:gate"] or lineage["base:exit"] and fixtures.flag(placed.prop_set.props.touch)
end

---@param draft kernel.Draft of the level that has been entered
---@param placed kernel.Placed[] its spawns
function exit_checks.check_level(draft, placed)
  local all, exits = {}, {}
  for i, each in ipairs(placed) do
    all[i] = fixtures.of(draft, draft.spawns[i].position, each)
    if is_exit(each) then table.insert(exits, all[i]) end
  end
  if not exits[1] then return end
  local props, start = find_player(draft, all)
  if not (props and start) or props.movement ~= "character" and props.movement ~= "walk" then
    return
  end
  local play =
    Playthrough.new(draft, all, athletes.of(props, scripts_call(":push"), tallest_crate(all)))
  play.explorer:arrive(start)
  play:run(exits)
  note_dead_ends(play, exits)
end

---Follows the reading of every level, since a key may be brought from another.
function exit_checks.run()
  for _, dead_end in ipairs(dead_ends) do
    local has_excuse = false
    for _, key in ipairs(dead_end.keys) do
      has_excuse = has_excuse or level_names.items[key] ~= nil
    end
    if not has_excuse then
      local message = "the exit %s cannot be reached from the player's start: %s"
      message = message:format(describe(dead_end.exit), dead_end.reason)
      findings.add(dead_end.exit.placed.place, message, scripts_may_help())
    end
  end
end

return exit_checks
