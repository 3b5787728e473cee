-- Each actor's `run`, into a save and out of it. One that cannot go on starts again, with a warning.
local create_lookup = require "kernel.save_lookup"
local create_reader = require "kernel.save_reader"
local create_writer = require "kernel.save_writer"
local listeners = require "kernel.listeners"
local minds = require "kernel.minds"
local native = require "kernel.native"
local save_code = require "kernel.save_code"
local save_names = require "kernel.save_names"
local save_stacks = require "kernel.save_stacks"

local save_runs = {}

---A driver defines things at any time, so there only what is older than the `run` counts as defined.
---@param mind kernel.Mind
---@param record kernel.Type
---@return integer[]
local function spans_of(mind, record)
  return record.exposed and { 0, native.internals.age(mind.thread) } or record.spans
end

---@return fun(mind: kernel.Mind): kernel.Viewpoint
local function viewpoints()
  local namer_for, known = nil, {}
  return function(mind)
    local record, body = mind.began_as or mind.record, mind.body --[[@as function]]
    known[record] = known[record] or {}
    if not known[record][body] then
      namer_for = namer_for or save_names.begin()
      local name = namer_for(record, mind.name, body, spans_of(mind, record))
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
  for _, mind in ipairs(minds.list) do
    if mind.thread then
      writer.view = viewpoint_of(mind)
      local run, prototype = writer:write(mind.thread), writer:prototype(mind.body)
      run.actor, run.wake, run.mover = mind.actor, mind.wake, mind.mover
      run.code = prototype and save_code.digest(prototype)
      run.awaited = mind.awaited and writer:write(mind.awaited)
      for i, listener in ipairs(added_by[mind.thread] or {}) do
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
    for _, listener in ipairs(minds.by_thread[thread] and added or {}) do
      listeners.canceller(listener)()
    end
  end
  for thread, mind in next, minds.by_thread do
    minds.by_thread[thread], mind.thread = nil, nil
  end
end

---@param reader kernel.Reader
---@param run table
---@param mind kernel.Mind
local function go_on(reader, run, mind)
  local body = mind.state.run
  local prototype = body and reader.lookup:prototype(body)
  local digest = prototype and save_code.digest(prototype)
  if digest ~= run.code then error("its code has changed", 0) end
  local thread, awaited = reader:read(run), run.awaited and reader:read(run.awaited)
  local added = {}
  for i, record in ipairs(run.listeners or {}) do
    added[i] = reader:listener(record)
  end
  reader:complete()
  assert(body and type(thread) == "thread" and run[1] and not minds.by_thread[thread])
  assert(not awaited or not debug.getmetatable(awaited) and math.type(awaited.from) == "integer")
  mind.body, mind.thread, mind.awaited = body, thread, awaited
  mind.wake, mind.mover = math.max(run.wake, 0), run.mover
  minds.by_thread[thread] = mind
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
    local mind = minds.of[run.actor]
    if mind and mind.state and not mind.thread then
      local outer = native.own(mind.record.mod.owner)
      local ok, problem = reader:attempt(go_on, run, mind)
      native.own(outer)
      if not ok then
        local is_ours = type(problem) ~= "string" or problem:find("^%[aggro%]")
        local reason = (is_ours or problem == "assertion failed!") and "its record is damaged"
        load.warn(
          'The run of "%s" of %s starts again: %s.',
          mind.name,
          mind.record.name,
          reason or problem
        )
      end
    end
  end
  reader:join_variables()
end

return save_runs
