-- Runs every mod's scripts, at the start and again at each reload.
local assets = require "kernel.assets"
local events = require "kernel.events"
local listeners = require "kernel.listeners"
local minds = require "kernel.minds"
local mods = require "kernel.mods"
local modules = require "kernel.modules"
local native = require "kernel.native"
local plain = require "kernel.plain"
local props = require "kernel.props"
local report = require "kernel.report"
local types = require "kernel.types"

local builds = { reloads = 0 }

---@alias kernel.Attempt fun(action: function, ...: any): boolean

---@param attempt kernel.Attempt
local function run_mods(attempt)
  local build = modules.build
  for _, mod in ipairs(mods.list) do
    build.waiting = modules.scripts_under(mod.name .. "/scripts/enemies")
    local first = mod.name .. "/scripts/init.lua"
    if native.files.kind(first) then table.insert(build.waiting, 1, first) end
    for _, path in ipairs(build.waiting) do
      if not attempt(modules.run, mod, path) then -- it may have left a type half made
        for _, record in ipairs(plain.shallow(build.type_order)) do
          if record.files[1] and not build.modules[record.files[1]] then types.drop(record) end
        end
      end
    end
    build.waiting = nil
  end
end

---@param attempt kernel.Attempt
local function settle_types(attempt)
  for _, record in ipairs(plain.shallow(modules.build.type_order)) do
    local sound = attempt(types.settle, record)
      and (record.mod.driver or attempt(props.check_type, record))
    if not sound then types.drop(record) end
  end
end

---At the start, a broken file costs only what it defines.
function builds.first()
  ---@type kernel.Attempt
  local function attempt(action, ...)
    local ok, problem = pcall(action, ...)
    if not ok then report.error(tostring(problem)) end
    return ok
  end
  modules.begin()
  run_mods(attempt)
  settle_types(attempt)
end

---@param old kernel.Build
local function build_again(old)
  ---@type kernel.Attempt
  local function attempt(action, ...)
    action(...)
    return true
  end
  local new = modules.begin()
  run_mods(attempt)
  for path, module in native.pairs(old.modules) do -- those first required by a running function
    if native.files.kind(path) then modules.run(module.mod, path) end
  end
  for _, record in ipairs(old.type_order) do
    if record.mod.driver then
      record.parent = record.parent and types.find(record.mod, record.parent.name)
      types.add(record)
    end
  end
  settle_types(attempt)
  listeners.carry_over(old)
  for _, mind in ipairs(minds.list) do
    local record = mind.record
    if not mind.gone and not new.types[record.name] then
      error(
        ("%s: %s is no longer defined, and %s is still in the level"):format(
          record.where,
          record.name,
          mind.actor
        ),
        0
      )
    end
  end
end

---@param before kernel.Type?
---@param after kernel.Type?
---@param old kernel.Build
---@return boolean
local function code_changed(before, after, old)
  if not (before and after) then return before ~= after end
  if not plain.same(before.files, after.files) then return true end
  for _, path in ipairs(before.files) do
    if modules.differs(path, old, modules.build, {}) then return true end
  end
  return code_changed(before.parent and old.types[before.parent.name], after.parent, old)
end

---Puts a live actor under its type as it now is.
---@param mind kernel.Mind
---@param restart boolean
local function refresh(mind, restart)
  local record = modules.build.types[mind.record.name]
  mind.record = record
  props.follow(record)
  local ok, problem = pcall(props.call, native.traits.apply, mind, mind.actor)
  if not ok then report.error(tostring(problem), ("the props of %s"):format(mind.actor)) end
  for key, value in native.pairs(type(mind.props.data) == "table" and mind.props.data or {}) do
    if not (mind.defaults and mind.defaults[key] ~= nil) and mind.actor.data[key] == nil then
      mind.actor.data[key] = plain.copy(value)
    end
  end
  mind.defaults = mind.props.data
  local state = mind.name and record.type.states[mind.name]
  if state then
    mind.state, mind.thinking = mind.state and state, mind.thinking and state
    if restart or not mind.thread then minds.restart(mind, 0) end
  elseif mind.dead then
    minds.remove(mind, true)
  elseif mind.name ~= mind.props.start then
    mind.state, mind.thinking = nil, nil
    minds.restart(mind, math.huge)
    minds.note_change(mind, mind.props.start, "its state is gone")
    if mind.started then minds.enter(mind) end
  end
end

---Raises the first error that it meets, and then nothing has changed.
function builds.reload()
  local old, files, shown = modules.build, plain.shallow(modules.files), #report.shown
  assets.forget()
  local ok, problem = pcall(build_again, old)
  if not ok then
    modules.build, modules.files = old, files
    report.refusal(tostring(problem))
    error(problem, 0)
  end
  local fresh = table.move(report.shown, shown + 1, #report.shown, 1, {})
  report.renew()
  report.shown, builds.reloads = fresh, builds.reloads + 1
  assets.forget()
  local changed = {}
  for name, record in next, modules.build.types do
    changed[name] = code_changed(old.types[name], record, old)
  end
  for _, mind in ipairs(plain.shallow(minds.list)) do
    if not mind.gone then refresh(mind, changed[mind.record.name]) end
    if mind.actor:alive() then
      events.post({ event = events.create("reloaded", nil, mind.actor), to = { mind.actor } })
    end
  end
  minds.settle()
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
    if changed[mind.record] and not mind.gone then refresh(mind, false) end
  end
end

return builds
