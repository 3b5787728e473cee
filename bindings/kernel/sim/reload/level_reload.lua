-- Reads the level being played again, when its files have changed. Its actors stay, except as its
-- spawns were edited: one that was added appears, one taken out goes, and one changed follows.
local error_log = require "kernel.base.error_log"
local external = require "kernel.external.external"
local levels = require "kernel.sim.levels.levels"
local machines = require "kernel.sim.actors.state_machines"
local modules = require "kernel.mods.modules"
local native = require "kernel.native"
local plain = require "kernel.base.plain"
local problems = require "kernel.base.problems"
local props = require "kernel.sim.types.props"
local state_changes = require "kernel.sim.actors.state_changes"
local traits = require "kernel.sim.types.traits"

---@class kernel.LevelEdit
---@field draft kernel.Level
---@field former table<table, table> by each new spawn, the old one that it continues
---@field leaving table<kernel.StateMachine, true>

local level_reload = {}

---@param value any
---@return integer
local function digest(value)
  return plain.hash(0, value, {})
end

-- From the surest sign that two spawns are one to the weakest.
---@type (fun(spawn: table): any)[]
local LIKENESSES = {
  function(spawn)
    return digest({ spawn.type, spawn.position, spawn.props })
  end,
  function(spawn)
    return spawn.props and spawn.props.name and digest({ spawn.type, spawn.props.name })
  end,
  function(spawn)
    return digest({ spawn.type, spawn.position })
  end,
  function(spawn)
    return spawn.type
  end,
}

---@param old table[]
---@param new table[]
---@return table<table, table> former
---@return table<table, true> continued
local function match(old, new)
  local former, continued = {}, {}
  for _, likeness in ipairs(LIKENESSES) do
    local free = {}
    for i = #old, 1, -1 do
      local key = not continued[old[i]] and likeness(old[i])
      if key then
        free[key] = free[key] or {}
        table.insert(free[key], old[i])
      end
    end
    for _, spawn in ipairs(new) do
      local found = not former[spawn] and table.remove(free[likeness(spawn)] or {})
      if found then
        former[spawn] = found
        continued[found] = true
      end
    end
  end
  return former, continued
end

---@param level kernel.Level
---@return boolean
local function changed(level)
  if level.flawed or external.query("changed", native.origins.changed) then return true end
  for path, text in next, level.required do
    local module = modules.definitions.modules[path]
    if not module or module.text ~= text then return true end
  end
  return false
end

---Fails if the level is now broken.
---@return kernel.LevelEdit?
function level_reload.prepare()
  local level = levels.current --[[@as kernel.Level]]
  if not level.request or levels.changing() or not changed(level) then return nil end
  local draft, leaving = levels.read_again(), {}
  local former, continued = match(level.spawns, draft.spawns)
  for _, spawn in ipairs(level.spawns) do
    local machine = not continued[spawn] and machines.of[spawn.actor]
    if machine and machine.actor ~= native.world.player() then leaving[machine] = true end
  end
  return { draft = draft, former = former, leaving = leaving }
end

---@param level_edit kernel.LevelEdit
function level_reload.clear_away(level_edit)
  for _, machine in ipairs(machines.list) do
    if level_edit.leaving[machine] then state_changes.discard(machine) end
  end
  native.origins.refit()
  native.origins.keep()
  levels.current = level_edit.draft
end

---@param machine kernel.StateMachine
---@param old table
---@param new table
local function follow(machine, old, new)
  local before, after = old.props or {}, new.props or {}
  local keys, turned = plain.shallow(before), before.yaw ~= after.yaw
  for key in next, after do
    keys[key] = true
  end
  for key in next, keys do
    if not plain.same(before[key], after[key]) then
      props.set(machine, key, plain.copy(after[key]), levels.current.mod)
    end
  end
  if before.model ~= after.model then machine.model_author = after.model and levels.current.mod end
  traits.apply(machine, turned)
  if old.position ~= new.position and machine.actor ~= native.world.player() then
    machine.actor:teleport(new.position)
    native.world.set_home(machine.actor)
  end
end

---@param level_edit kernel.LevelEdit
function level_reload.place(level_edit)
  for _, spawn in ipairs(level_edit.draft.spawns) do
    local old = level_edit.former[spawn]
    local ok = true
    local problem
    spawn.actor = old and old.actor
    if not old then
      ok, problem = problems.try(levels.spawn, spawn)
    elseif machines.of[old.actor] then
      ok, problem = problems.try(follow, machines.of[old.actor], old, spawn)
    end
    if not ok then error_log.error(problem, level_edit.draft.label) end
  end
end

return level_reload
