-- Runs every mod's scripts, at the start and again at each reload.
local listeners = require "kernel.listeners"
local minds = require "kernel.minds"
local mods = require "kernel.mods"
local modules = require "kernel.modules"
local native = require "kernel.native"
local plain = require "kernel.plain"
local props = require "kernel.props"
local report = require "kernel.report"
local types = require "kernel.types"

local builds = {}

---@param old? kernel.Build
local function run_mods(old)
  local build = modules.begin()
  for _, mod in ipairs(mods.list) do
    build.waiting = modules.scripts_under(mod.name .. "/scripts/enemies")
    local first = native.files.real(mod.name .. "/scripts/init.lua")
    if first then table.insert(build.waiting, 1, first) end
    for _, path in ipairs(build.waiting) do
      if not modules.attempt(old, mod, path, modules.run, mod, path) then
        for _, record in ipairs(plain.shallow(build.type_order)) do -- it may be half made
          if record.files[1] and not build.modules[record.files[1]] then types.drop(record) end
        end
      end
    end
    build.waiting = nil
  end
end

---@param record kernel.Type
local function settle(record)
  types.settle(record)
  if not record.mod.driver then props.check_type(record) end
end

---@param old? kernel.Build
local function settle_types(old)
  for _, record in ipairs(plain.shallow(modules.build.type_order)) do
    if not modules.attempt(old, record.mod, record.files[1], settle, record) then
      types.drop(record)
    end
  end
  modules.build.spans[2] = native.internals.age({})
end

function builds.first()
  run_mods()
  settle_types()
end

---Raises the first error that it meets; `builds.go_back` must then follow.
---@param old kernel.Build
function builds.again(old)
  run_mods(old)
  for path, module in native.pairs(old.modules) do -- those first required by a running function
    if native.files.real(path) == path then modules.run(module.mod, path) end
  end
  for _, record in ipairs(old.type_order) do
    if record.mod.driver then
      record.parent = record.parent and types.find(record.mod, record.parent.name)
      types.add(record)
    end
  end
  settle_types(old)
  listeners.carry_over(old)
end

---@param old kernel.Build
function builds.go_back(old)
  modules.build = old
  for _, record in ipairs(old.type_order) do
    props.follow(record)
    if record.mod.driver and record.parent then
      record.parent = old.types[record.parent.name]
      pcall(types.settle, record)
    end
  end
end

---Gives a live actor the data and the state that its type now calls for.
---@param mind kernel.Mind
---@param restart boolean
function builds.catch_up(mind, restart)
  for key, value in native.pairs(type(mind.props.data) == "table" and mind.props.data or {}) do
    if not (mind.defaults and mind.defaults[key] ~= nil) and mind.actor.data[key] == nil then
      rawset(mind.actor.data, key, plain.copy(value))
    end
  end
  mind.defaults = mind.props.data
  local state = mind.name and mind.record.type.states[mind.name]
  if state then
    mind.state, mind.thinking = mind.state and state, mind.thinking and state
    if restart or not mind.thread then minds.restart(mind, 0) end
    minds.post(mind)
  elseif mind.dead then
    minds.remove(mind, true)
  elseif mind.name ~= mind.props.start then
    mind.state, mind.thinking = nil, nil
    minds.restart(mind, math.huge)
    minds.note_change(mind, mind.props.start, "its state is gone")
    if mind.started then minds.enter(mind) end
  end
end

---Puts a live actor under its type as it now is.
---@param mind kernel.Mind
---@param restart boolean
function builds.refresh(mind, restart)
  local record = modules.build.types[mind.record.name]
  if mind.thread and mind.record ~= record then mind.began_as = mind.began_as or mind.record end
  mind.record = record
  props.seal_type(record)
  local ok, problem = pcall(props.call, native.traits.apply, mind, mind.actor)
  if not ok then report.error(tostring(problem), ("the props of %s"):format(mind.actor)) end
  builds.catch_up(mind, restart)
end

---A driver may change a type that it holds at any time, so this looks for changes before they could
---matter. It is cheap when there are none.
function builds.notice_changes()
  local changed = {}
  for _, record in ipairs(modules.build.type_order) do
    local now = record.type
    if
      changed[record.parent]
      or record.exposed and not plain.same(record.noted, { now.props, now.states, now.on })
    then
      types.settle(record)
      record.noted, changed[record] = types.outline(record), true
    end
  end
  if not next(changed) then return end
  for _, mind in ipairs(plain.shallow(minds.list)) do
    if changed[mind.record] and not mind.gone then builds.refresh(mind, false) end
  end
end

return builds
