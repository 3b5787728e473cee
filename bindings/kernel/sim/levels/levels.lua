-- The level being played, and changing it.
local spawns = require "kernel.sim.levels.spawns"
local actors = require "kernel.sim.actors.actors"
local entities = require "kernel.sim.levels.entities"
local error_log = require "kernel.base.error_log"
local events = require "kernel.sim.actors.events"
local level_loader = require "kernel.sim.levels.loader"
local limits = require "kernel.sim.actors.limits"
local listeners = require "kernel.mods.listeners"
local machines = require "kernel.sim.actors.state_machines"
local mods = require "kernel.mods.mods"
local modules = require "kernel.mods.modules"
local native = require "kernel.native"
local problems = require "kernel.base.problems"
local props = require "kernel.sim.types.props"
local script_files = require "kernel.base.script_files"
local runs = require "kernel.sim.actors.runs"
local state_changes = require "kernel.sim.actors.state_changes"
local types = require "kernel.sim.types.types"
local validate = require "kernel.base.validate"

---@class kernel.Level: kernel.Draft
---@field spawns table[] each with the `actor` that it made
---@field flawed? boolean some of its spawns were left out
---@field required table<string, string> the text of each module that its file required
---@field streams table<kernel.Mod, integer> where the random numbers stood before it was read

local levels = {
  STARTED = "\0started", -- the event of `aggro.world.on_start`, which no script can emit by chance
  current = { points = {} }, ---@type table
  data = {}, ---@type table<string, table> each mod's, by its name
}

local pending ---@type kernel.Level?
local reading ---@type kernel.Request?

local function add_player()
  local name, mod = mods.setting("player")
  if native.world.player() or not name then return end
  local start = entities.start(levels.current) or {}
  local position = start.position
    or validate.must(native.level.roomiest(), levels.current.label .. " has nowhere to stand")
  actors.spawn(props.create(types.find(mod, name), { yaw = start.yaw }, mod), position)
end

---@param spawn table one of the level's own
function levels.spawn(spawn)
  spawn.actor = actors.spawn(spawns.prop_set(levels.current, spawn), spawn.position)
end

---Makes the level last read the current one, with nobody in it.
---@param draft kernel.Level
function levels.enter_empty(draft)
  for _, machine in ipairs(machines.list) do
    state_changes.discard(machine)
  end
  machines.sweep()
  native.level.enter()
  native.origins.keep()
  events.clear()
  pending = nil
  levels.current = draft
  levels.data = {}
end

---@param draft kernel.Level
function levels.populate(draft)
  for _, spawn in ipairs(draft.spawns) do
    levels.spawn(spawn)
  end
  if draft.request.for_play then add_player() end
  listeners.call({ name = levels.STARTED }, state_changes.settle)
end

function levels.enter_pending()
  if not pending then return end
  for _, machine in ipairs(machines.list) do -- first, since a `__close` may load yet another level
    if machine.thread then runs.restart(machine, machines.NEVER) end
  end
  local draft = pending
  levels.enter_empty(draft)
  levels.populate(draft)
end

---@param path string
---@param required table<string, string>
local function note_required(path, required)
  for needed in next, script_files.by_path[path] and script_files.by_path[path].needs or {} do
    local module = not required[needed] and modules.definitions.modules[needed]
    if module then
      required[needed] = module.text
      note_required(needed, required)
    end
  end
end

---@return table<kernel.Mod, integer>
local function streams_now()
  local streams = {}
  for _, mod in ipairs(mods.list) do
    streams[mod] = native.stream_state(mod.stream)
  end
  return streams
end

---@param streams table<kernel.Mod, integer>
local function set_streams(streams)
  for mod, state in next, streams do
    native.stream_state(mod.stream, state)
  end
end

---@param request kernel.Request
---@return kernel.Level
local function read(request)
  local streams = streams_now()
  native.origins.follow(true)
  reading = request
  local ok, level = native.guard.pcall_watched(level_loader.read, request)
  reading = nil
  native.origins.follow(false)
  if not ok then problems.raise(problems.of(level)) end
  level.streams = streams
  level.required = {}
  note_required(level.label, level.required)
  for _, problem in ipairs(request.for_play and error_log.shown or {}) do
    level.flawed = level.flawed or problem.file == level.label
  end
  return level
end

---Reads a level with the random numbers that it had before, and uses none up.
---@param current? { request: kernel.Request, streams: table, flawed?: boolean } if not the one in play
---@return kernel.Level
function levels.read_again(current)
  current = current or levels.current
  local streams = streams_now()
  local request = { mod = current.request.mod, source = current.request.source }
  request.any_path = current.request.any_path
  request.data = current.request.data
  request.for_play = current.flawed
  set_streams(current.streams)
  local ok, level = pcall(read, request)
  set_streams(streams)
  if not ok then error(level, 0) end
  level.request = current.request
  return level
end

---@return string? # packed: that of the level being read, or else of the one in play
function levels.start_data()
  local request = reading or levels.current.request
  return request and request.data
end

---@return kernel.Level? # the one that the next tick will enter
function levels.changing()
  return pending
end

---Inside a handler, the change waits for the next tick.
---@param request kernel.Request
---@return true
function levels.load(request)
  limits.spend("loads", 1)
  pending = read(request)
  if not native.guard.is_in_mod() then levels.enter_pending() end
  return true
end

---@param prefix? string
---@return vec3[]
function levels.points(prefix)
  validate.optional("world.points", 1, "prefix", prefix, "string")
  local found = {}
  for _, point in ipairs(levels.current.points) do
    if not prefix or point.name:sub(1, #prefix) == prefix then
      table.insert(found, point.position)
    end
  end
  return found
end

---@param name string
---@return vec3?
---@return number|string|nil # its yaw, or why there is none
function levels.point(name)
  validate.argument("world.point", 1, "name", name, "string")
  for _, point in ipairs(levels.current.points) do
    if point.name == name or point.alias == name then return point.position, point.yaw end
  end
  return nil, ('no point is named "%s"'):format(name)
end

return levels
