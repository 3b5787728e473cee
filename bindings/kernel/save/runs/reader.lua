-- Makes coroutines, closures and tables from the records of kernel/save/runs/writer.lua. It changes no
-- record, and whatever is wrong with one raises an error.
local listeners = require "kernel.mods.listeners"
local native = require "kernel.native"
local read_only = require "kernel.base.read_only"
local sandbox = require "kernel.mods.sandbox"
local save_frames = require "kernel.save.runs.frames"
local save_stacks = require "kernel.save.runs.stacks"

local KIND, LONGEST_LIST = save_stacks.KIND, 2 ^ 26

---@class kernel.Variable an upvalue, which other closures are to share with this one
---@field closure? function
---@field upvalue? integer

---@class kernel.Reader
---@field lookup kernel.Lookup
---@field made table<table, any> by record
---@field begun table[] the records that the current attempt has met
---@field stacks table<table, kernel.SavedCall[]> by record
---@field joins { closure: function, upvalue: integer, variable: kernel.Variable }[]
local Reader = {}
Reader.__index = Reader

-- Each kind has `begin`, which gives the object, and may have `fill`, for what could lead back to it.
---@type table<any, fun(reader: kernel.Reader, record: table): any>
local begin = {}
---@type table<any, fun(reader: kernel.Reader, record: table, object: any)>
local fill = {}

function begin.lost(_, record)
  error(record.reason, 0)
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
  debug.setupvalue(iterator, 4, record[4] == true)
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
  if record[1] then return save_frames.create() end
  if record.body then return coroutine.create(reader:read(record.body)) end
  local ended = coroutine.create(print)
  coroutine.close(ended)
  return ended
end

function fill.coroutine(reader, record)
  if record[1] then reader.stacks[record] = save_stacks.read(reader, record) end
end

---@param saved any
---@return any # which may be empty until the attempt is over
function Reader:read(saved)
  assert(saved ~= nil)
  local kind = type(saved) == "table" and saved[KIND]
  if not kind then return saved end
  if kind == "nil" then return nil end
  local make = begin[kind]
  assert(make)
  if not self.made[saved] then
    self.made[saved] = make(self, saved)
    self.begun[#self.begun + 1] = saved
  end
  return self.made[saved]
end

---@param record table
---@return kernel.Variable
function Reader:variable(record)
  if not self.made[record] then
    self.made[record], self.begun[#self.begun + 1] = {}, record
  end
  return self.made[record]
end

---@param record table
---@return kernel.Listener
function Reader:listener(record)
  assert(record[KIND] == "listener")
  if not self.made[record] then
    self.made[record] = { name = record.name, mod = self.lookup.mods[record.mod] }
    self.begun[#self.begun + 1] = record
  end
  return self.made[record]
end

---Fills all that has been begun. A chain of any length takes no recursion.
function Reader:complete()
  for _, record in ipairs(self.begun) do
    local filler = fill[record[KIND]]
    if filler then filler(self, record, self.made[record]) end
  end
  for _, record in ipairs(self.begun) do
    local frames = self.stacks[record]
    if frames then
      save_stacks.check_callees(frames)
      save_frames.enter(self.made[record], frames)
    end
  end
end

---A failure leaves nothing half made for the next attempt to find.
---@param action fun(reader: kernel.Reader, ...: any): any
---@return boolean ok
---@return any # what it gave, or its error
function Reader:attempt(action, ...)
  local ok, result = pcall(action, self, ...)
  local begun = self.begun
  for i = #begun, 1, -1 do
    if not ok then self.made[begun[i]] = nil end
    self.stacks[begun[i]], begun[i] = nil, nil
  end
  return ok, result
end

---Comes last, since a variable may be a local of any coroutine.
function Reader:join_variables()
  for _, join in ipairs(self.joins) do
    local variable = join.variable
    if variable.closure then
      debug.upvaluejoin(join.closure, join.upvalue, variable.closure, variable.upvalue)
    else
      variable.closure, variable.upvalue = join.closure, join.upvalue
    end
  end
end

---@param lookup kernel.Lookup
---@return kernel.Reader
return function(lookup)
  return setmetatable({ lookup = lookup, made = {}, begun = {}, stacks = {}, joins = {} }, Reader)
end
