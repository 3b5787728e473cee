-- Each actor's `run`, into a save and out of it. One that cannot continue starts again, with a warning.
local create_lookup = require "kernel.save.runs.lookup"
local create_reader = require "kernel.save.runs.reader"
local create_writer = require "kernel.save.runs.writer"
local digests = require "kernel.save.runs.digests"
local format = require "kernel.save.runs.format"
local listeners = require "kernel.mods.listeners"
local machines = require "kernel.sim.actors.state_machines"
local naming = require "kernel.save.runs.naming"
local native = require "kernel.native"
local stack_writer = require "kernel.save.runs.stack_writer"

local runs = {}

---A driver defines things at any time, so there only what is older than the `run` counts as defined.
---@param machine kernel.StateMachine
---@param type_info kernel.Type
---@return integer[]
local function spans_of(machine, type_info)
  return type_info.exposed and { 0, native.age(machine.thread) } or type_info.spans
end

---@return fun(machine: kernel.StateMachine): kernel.Scope
local function scopes()
  local namer_for, known = nil, {}
  return function(machine)
    local type_info, body = machine.began_as or machine.type_info, machine.body --[[@as function]]
    known[type_info] = known[type_info] or {}
    if not known[type_info][body] then
      namer_for = namer_for or naming.begin()
      local name = namer_for(type_info, machine.state_name, body, spans_of(machine, type_info))
      known[type_info][body] = { name = name, records = {} }
    end
    return known[type_info][body]
  end
end

---@param is_packed fun(value: any): boolean whether the rest of the save holds it
---@return table[]
function runs.capture(is_packed)
  local writer = create_writer(is_packed)
  local scope_of = scopes()
  local records = {}
  local added_by = listeners.by_thread()
  for _, machine in ipairs(machines.list) do
    if machine.thread then
      writer.scope = scope_of(machine)
      local run, prototype = writer:write(machine.thread), writer:prototype(machine.body)
      run.actor, run.wake, run.mover = machine.actor, machine.wake, machine.mover
      run.code = prototype and digests.of(prototype)
      run.awaited = machine.awaited and writer:write(machine.awaited)
      for i, listener in ipairs(added_by[machine.thread] or {}) do
        run.listeners = run.listeners or {}
        run.listeners[i] = writer:write_listener(listener)
      end
      writer:fill_waiting()
      records[#records + 1] = run
    end
  end
  stack_writer.share_locals(writer)
  return records
end

---The world that a load replaces ends as its process would, with no `__close` called.
function runs.abandon()
  for thread, added in native.pairs(listeners.by_thread()) do
    for _, listener in ipairs(machines.by_thread[thread] and added or {}) do
      listeners.canceller(listener)()
    end
  end
  for thread, machine in next, machines.by_thread do
    machines.by_thread[thread], machine.thread = nil, nil
  end
end

---@param reader kernel.RunReader
---@param run table
---@param machine kernel.StateMachine
local function restore_run(reader, run, machine)
  local body = machine.state.run
  local prototype = body and reader.lookup:prototype(body)
  local digest = prototype and digests.of(prototype)
  if digest ~= run.code then error(format.refusal("its code has changed")) end
  local thread, awaited = reader:read(run), run.awaited and reader:read(run.awaited)
  local added = {}
  for i, record in ipairs(run.listeners or {}) do
    added[i] = reader:listener(record)
  end
  reader:complete()
  assert(body and type(thread) == "thread" and run[1] and not machines.by_thread[thread])
  assert(not awaited or not debug.getmetatable(awaited) and math.type(awaited.from) == "integer")
  machine.body, machine.thread, machine.awaited = body, thread, awaited
  if awaited then machines.ever_awaited[awaited.name or ""] = true end
  machine.wake, machine.mover = math.max(run.wake, 0), run.mover
  machines.by_thread[thread] = machine
  for _, listener in ipairs(added) do
    listener.thread = thread
    listeners.append(listener)
  end
end

---@param problem any
---@return string
local function reason_for(problem)
  if problem == "not enough memory" then return problem end
  local reason = type(problem) == "table" and problem.reason
  return type(reason) == "string" and reason or "its record is damaged"
end

---It runs none of a mod's handlers.
---@param load kernel.Load
function runs.restore(load)
  local reader = create_reader(create_lookup(load))
  for _, run in ipairs(load.save.runs or {}) do
    local machine = machines.of[run.actor]
    if machine and machine.state and not machine.thread then
      local outer = native.guard.set_owner(machine.type_info.mod.owner)
      local ok, problem = reader:attempt(restore_run, run, machine)
      native.guard.set_owner(outer)
      if not ok then
        local warning = 'The run of "%s" of %s starts again: %s.'
        load.warn(warning, machine.state_name, machine.type_info.name, reason_for(problem))
      end
    end
  end
  reader:join_variables()
end

return runs
