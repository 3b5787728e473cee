-- How the reader makes an object from each kind of record.
local format = require "kernel.save.runs.format"
local listeners = require "kernel.mods.listeners"
local native = require "kernel.native"
local read_only = require "kernel.base.read_only"
local rebuild = require "kernel.save.runs.rebuild"
local sandbox = require "kernel.mods.sandbox"
local stack_reader = require "kernel.save.runs.stack_reader"

local KIND = format.KIND
local LONGEST_LIST = 2 ^ 26

-- Each kind has `begin`, which gives the object, and may have `fill`, for what could lead back to it.
---@type table<any, fun(reader: kernel.RunReader, record: table): any>
local begin = {}
---@type table<any, fun(reader: kernel.RunReader, record: table, object: any)>
local fill = {}

function begin.lost(_, record)
  error(format.refusal(record.reason))
end

function begin.defined(reader, record)
  return reader.lookup:value(record.way)
end

function begin.props(_, record)
  assert(native.kind(record.actor) == "actor")
  return record.actor.props
end

function begin.table()
  return {}
end

function fill.table(reader, record, made)
  for i = 1, #record, 2 do
    made[reader:read(record[i])] = reader:read(record[i + 1])
  end
  if record.read_only then
    read_only.seal(made)
  elseif record.metatable then
    local meta = reader:read(record.metatable)
    assert(rawget(meta, "__gc") == nil)
    setmetatable(made, meta)
  end
end

function begin.closure(reader, record)
  return reader.lookup:closure(record.file, record.code)
end

function fill.closure(reader, record, closure)
  for i, name in ipairs(assert(reader.lookup:prototype(closure)).names) do
    local kind = record[i][KIND]
    if kind == "file_variable" then
      debug.upvaluejoin(closure, i, reader.lookup:variable(record[i].way, name))
    elseif kind == "variable" then
      debug.setupvalue(closure, i, reader:read(record[i].value))
      table.insert(
        reader.joins,
        { closure = closure, upvalue = i, variable = reader:variable(record[i]) }
      )
    end
  end
end

function begin.pairs()
  return (native.pairs({}))
end

function fill.pairs(reader, record, iterator)
  local count, done = math.tointeger(record[3]), math.tointeger(record[4])
  local source = reader:read(record[1])
  assert(type(source) == "table" and done >= 0 and count <= LONGEST_LIST)
  debug.setupvalue(iterator, 1, source)
  debug.setupvalue(iterator, 2, reader:read(record[2]))
  debug.setupvalue(iterator, 3, count)
  debug.setupvalue(iterator, 4, done)
end

function begin.gmatch(_, record)
  local iterator = string.gmatch(record[1], record[2], math.tointeger(record[3]) + 1)
  debug.setupvalue(iterator, 4, record[4] == true) -- whether a match ended there
  return iterator
end

function begin.wrap(reader, record)
  assert(record.coroutine[KIND] == "coroutine")
  return sandbox.wrap_thread(reader:read(record.coroutine))
end

function begin.cancel(reader, record)
  return listeners.canceller(reader:listener(record.listener))
end

function fill.listener(reader, record, listener)
  listener.handler = reader:read(record.handler)
  assert(type(listener.handler) == "function" and type(listener.name) == "string" and listener.mod)
end

function begin.coroutine(reader, record)
  if record[1] then return rebuild.create_thread() end
  if record.body then return coroutine.create(reader:read(record.body)) end
  local ended = coroutine.create(print)
  coroutine.close(ended)
  return ended
end

function fill.coroutine(reader, record)
  if record[1] then reader.stacks[record] = stack_reader.read(reader, record) end
end

return { begin = begin, fill = fill }
