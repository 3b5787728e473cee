-- Each actor's `run`, into a save and out of it. One that cannot go on starts again, with a warning.
local create_lookup = require "kernel.save.runs.lookup"
local create_reader = require "kernel.save.runs.reader"
local create_writer = require "kernel.save.runs.writer"
local listeners = require "kernel.mods.listeners"
local machines = require "kernel.sim.actors.state_machines"
local native = require "kernel.native"
local save_code = require "kernel.save.runs.code"
local save_names = require "kernel.save.runs.names"
local save_stacks = require "kernel.save.runs.stacks"

local save_runs = {}

---A driver defines things at any time, so there only what is older than the `run` counts as defined.
---@param machine kernel.StateMachine
---@param record kernel.Type
---@return integer[]
local function spans_of(machine, record)
  return record.exposed and { 0, native.age(machine.thread) } or record.spans
end

---@return fun(machine: kernel.StateMachine): kernel.Viewpoint
local function viewpoints()
  local namer_for, known = nil, {}
  return function(machine)
    local record, body = machine.began_as or machine.type_info, machine.body --[[@as function]]
    known[record] = known[record] or {}
    if not known[record][body] then
      namer_for = namer_for or save_names.begin()
      local name = namer_for(record, machine.state_name, body, spans_of(machine, record))
      known[record][body] = { name = name, records = {} }
    end
    return known[record][body]
  end
end

---@param packed table<any, any> what the rest of the save holds
---@return table[]
function save_runs.capture(packed)
  local writer, viewpoint_of, runs = create_writer(packed), viewpoints(), {}
  local added_by = listeners.by_thread()
  for _, machine in ipairs(machines.list) do
    if machine.thread then
      writer.view = viewpoint_of(machine)
      local run, prototype = writer:write(machine.thread), writer:prototype(machine.body)
      run.actor, run.wake, run.mover = machine.actor, machine.wake, machine.mover
      run.code = prototype and save_code.digest(prototype)
      run.awaited = machine.awaited and writer:write(machine.awaited)
      for i, listener in ipairs(added_by[machine.thread] or {}) do
        run.listeners = run.listeners or {}
        run.listeners[i] = writer:write_listener(listener)
      end
      writer:drain()
      runs[#runs + 1] = run
    end
  end
  save_stacks.share_locals(writer)
  return runs
end

---The world that a load replaces ends as its process would, with no `__close` called.
function save_runs.abandon()
  for thread, added in native.pairs(listeners.by_thread()) do
    for _, listener in ipairs(machines.by_thread[thread] and added or {}) do
      listeners.canceller(listener)()
    end
  end
  for thread, machine in next, machines.by_thread do
    machines.by_thread[thread], machine.thread = nil, nil
  end
end

---@param reader kernel.Reader
---@param run table
---@param machine kernel.StateMachine
local function go_on(reader, run, machine)
  local body = machine.state.run
  local prototype = body and reader.lookup:prototype(body)
  local digest = prototype and save_code.digest(prototype)
  if digest ~= run.code then error("its code has changed", 0) end
  local thread, awaited = reader:read(run), run.awaited and reader:read(run.awaited)
  local added = {}
  for i, record in ipairs(run.listeners or {}) do
    added[i] = reader:listener(record)
  end
  reader:complete()
  assert(body and type(thread) == "thread" and run[1] and not machines.by_thread[thread])
  assert(not awaited or not debug.getmetatable(awaited) and math.type(awaited.from) == "integer")
  machine.body, machine.thread, machine.awaited = body, thread, awaited
  machine.wake, machine.mover = math.max(run.wake, 0), run.mover
  machines.by_thread[thread] = machine
  for _, listener in ipairs(added) do
    listener.thread = thread
    listeners.append(listener)
  end
end

---It runs none of a mod's handlers.
---@param load kernel.Load
function save_runs.restore(load)
  local reader = create_reader(create_lookup(load))
  for _, run in ipairs(load.save.runs or {}) do
    local machine = machines.of[run.actor]
    if machine and machine.state and not machine.thread then
      local outer = native.guard.set_owner(machine.type_info.mod.owner)
      local ok, problem = reader:attempt(go_on, run, machine)
      native.guard.set_owner(outer)
      if not ok then
        local is_ours = type(problem) ~= "string" or problem:find("^%[aggro%]")
        local reason = (is_ours or problem == "assertion failed!") and "its record is damaged"
        load.warn(
          'The run of "%s" of %s starts again: %s.',
          machine.state_name,
          machine.type_info.name,
          reason or problem
        )
      end
    end
  end
  reader:join_variables()
end

return save_runs
