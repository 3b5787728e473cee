-- Turns coroutines, and all that they hold, into plain data. What is plain and already in the save
-- stands for itself. All else becomes a record.
local bytecode = require "kernel.base.bytecode"
local digests = require "kernel.save.runs.digests"
local format = require "kernel.save.runs.format"
local listeners = require "kernel.mods.listeners"
local machines = require "kernel.sim.actors.state_machines"
local modules = require "kernel.mods.modules"
local native = require "kernel.native"
local plain = require "kernel.base.plain"
local sandbox = require "kernel.mods.sandbox"
local script_files = require "kernel.base.script_files"
local stack_writer = require "kernel.save.runs.stack_writer"

local KIND = format.KIND
local SCALARS = { boolean = true, number = true, string = true, vec3 = true, actor = true }
local PAIRS, GMATCH = native.pairs({}), string.gmatch("", "")
local ITERATOR_UPVALUES = 4 -- that hold the state of either
local same_c_function, kind_of = native.coroutines.same_c_function, native.kind

---@class kernel.Scope how one state's `run` sees what the files define
---@field name kernel.Namer
---@field records table<any, table>

---@class kernel.RunWriter
---@field is_packed fun(value: any): boolean whether the rest of the save holds it
---@field scope kernel.Scope
---@field records table<any, table> by object, and by the id of each upvalue
---@field waiting any[] each object whose record is still empty, and then what fills it
---@field prototypes table<function, kernel.Prototype>
---@field locations table<any, table> by call site; and by function, then by instruction
---@field variables { closure: function, upvalue: integer, record: table }[]
---@field captured kernel.Captured[]
---@field owners? table<table, aggro.Actor> by their props
---@field none table stands for nil
local Writer = {}
Writer.__index = Writer

---@param what string
---@return table
local function lost(what)
  return { [KIND] = "lost", reason = ("it holds %s, which cannot be saved"):format(what) }
end

---@param f function
---@return kernel.Prototype?
function Writer:prototype(f)
  self.prototypes[f] = self.prototypes[f] or bytecode.of(f)
  return self.prototypes[f]
end

---@param value table
---@param record table
function Writer:fill_table(value, record)
  local is_props = getmetatable(value) == "props" or native.read_only.contents(value) ~= nil
  for key, item in native.pairs(is_props and value or plain.shallow(value)) do
    local count = #record
    record[count + 1], record[count + 2] = self:write(key), self:write(item)
  end
  local meta = not is_props and debug.getmetatable(value)
  record.read_only = is_props or nil
  record.metatable = meta and self:write(meta) or nil
end

---@param closure function
---@param upvalue integer
---@return table
function Writer:write_variable(closure, upvalue)
  local id, name, value = debug.upvalueid(closure, upvalue), debug.getupvalue(closure, upvalue)
  if name == "_ENV" and getmetatable(value) == "globals" then return self.none end
  local record = self.records[id] or self.scope.records[id]
  if record then return record end
  local way = self.scope.name(id, closure)
  if way then
    record = { [KIND] = "file_variable", way = way }
    self.scope.records[id] = record
    return record
  end
  record = { [KIND] = "variable", value = self:write(value) }
  self.records[id] = record
  table.insert(self.variables, { closure = closure, upvalue = upvalue, record = record })
  return record
end

---@param closure function
---@param record table
function Writer:fill_closure(closure, record)
  for i = 1, debug.getinfo(closure, "u").nups do
    record[i] = self:write_variable(closure, i)
  end
end

---@param iterator function
---@param record table
function Writer:fill_iterator(iterator, record)
  for i = 1, ITERATOR_UPVALUES do
    record[i] = self:write((select(2, debug.getupvalue(iterator, i))))
  end
end

---@param listener kernel.Listener
---@return table
function Writer:write_listener(listener)
  local record = self.records[listener]
  if record then return record end
  record = { [KIND] = "listener", name = listener.name, mod = listener.mod.name }
  record.handler = self:write(listener.handler)
  self.records[listener] = record
  return record
end

---@param f function
---@return table record
---@return function? fill
function Writer:begin_function(f)
  if same_c_function(f, PAIRS) then return { [KIND] = "pairs" }, self.fill_iterator end
  if same_c_function(f, GMATCH) then return { [KIND] = "gmatch" }, self.fill_iterator end
  local listener, thread = listeners.cancelled_by[f], sandbox.wrapped_thread(f)
  if listener then return { [KIND] = "cancel", listener = self:write_listener(listener) } end
  if thread then return { [KIND] = "wrap", coroutine = self:write(thread) } end
  local prototype = self:prototype(f)
  local module = prototype and script_files.by_path[prototype.file]
  if
    not (prototype and module and (module.mod.driver or modules.definitions.modules[module.path]))
  then
    return lost("a function that is not from a script's file")
  end
  local file = not module.mod.driver and module.path -- a driver's would be a path on the host
  return { [KIND] = "closure", file = file, code = digests.of(prototype) }, self.fill_closure
end

---@param value table
---@return table record
---@return function? fill
function Writer:begin_table(value)
  if getmetatable(value) == "props" and not self.owners then
    self.owners = {}
    for actor, machine in next, machines.of do
      self.owners[machine.props] = actor
    end
  end
  local owner = self.owners and self.owners[value]
  if owner then return { [KIND] = "props", actor = owner } end
  return { [KIND] = "table" }, self.fill_table
end

---@param value any
---@return any
function Writer:write(value)
  if value == nil then return self.none end
  local kind = kind_of(value)
  if SCALARS[kind] or self.is_packed(value) then return value end
  local record, fill = self.scope.records[value] or self.records[value], nil
  if record then return record end
  local way = not machines.by_thread[value] and self.scope.name(value)
  if way then
    self.scope.records[value] = { [KIND] = "defined", way = way }
    return self.scope.records[value]
  elseif kind == "thread" then
    record, fill = { [KIND] = "coroutine" }, stack_writer.write
  elseif kind == "table" then
    record, fill = self:begin_table(value)
  elseif kind == "function" then
    record, fill = self:begin_function(value)
  end
  self.records[value] = record or lost("a " .. kind)
  if fill then
    local count = #self.waiting
    self.waiting[count + 1], self.waiting[count + 2] = value, fill
  end
  return self.records[value]
end

---Fills in every record that has been begun. A chain of any length takes no recursion.
function Writer:fill_waiting()
  local waiting = self.waiting
  while waiting[1] do
    local count = #waiting
    local value, fill = waiting[count - 1], waiting[count]
    waiting[count - 1], waiting[count] = nil, nil
    fill(self, value, self.records[value])
  end
end

---@param is_packed fun(value: any): boolean
---@return kernel.RunWriter
return function(is_packed)
  local writer = {
    is_packed = is_packed,
    records = {},
    waiting = {},
    prototypes = {},
    locations = {},
    variables = {},
    captured = {},
    none = { [KIND] = "nil" },
  }
  return setmetatable(writer, Writer)
end
