-- Makes coroutines, closures and tables from the records of writer.lua. It changes no
-- record, and whatever is wrong with one raises an error.
local format = require "kernel.save.runs.format"
local kinds = require "kernel.save.runs.kinds"
local rebuild = require "kernel.save.runs.rebuild"
local stack_reader = require "kernel.save.runs.stack_reader"

local KIND = format.KIND

---@class kernel.Variable an upvalue, which other closures are to share with this one
---@field closure? function
---@field upvalue? integer

---@class kernel.RunReader
---@field lookup kernel.Lookup
---@field made table<table, any> by record
---@field begun table[] the records that the current attempt has met
---@field stacks table<table, kernel.SavedFrame[]> by record
---@field joins { closure: function, upvalue: integer, variable: kernel.Variable }[]
local Reader = {}
Reader.__index = Reader

---@param saved any
---@return any # which may be empty until the attempt is over
function Reader:read(saved)
  assert(saved ~= nil)
  local kind = type(saved) == "table" and saved[KIND]
  if not kind then return saved end
  if kind == "nil" then return nil end
  local make = kinds.begin[kind]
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
    self.made[record] = {}
    self.begun[#self.begun + 1] = record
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
    local filler = kinds.fill[record[KIND]]
    if filler then filler(self, record, self.made[record]) end
  end
  for _, record in ipairs(self.begun) do
    local frames = self.stacks[record]
    if frames then
      stack_reader.check_callees(frames)
      rebuild.enter(self.made[record], frames)
    end
  end
end

---A failure leaves nothing half made for the next attempt to find.
---@param action fun(reader: kernel.RunReader, ...: any): any
---@return boolean ok
---@return any # what it gave, or its error
function Reader:attempt(action, ...)
  local ok, result = pcall(action, self, ...)
  local begun = self.begun
  for i = #begun, 1, -1 do
    if not ok then self.made[begun[i]] = nil end
    self.stacks[begun[i]] = nil
    begun[i] = nil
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
---@return kernel.RunReader
return function(lookup)
  return setmetatable({ lookup = lookup, made = {}, begun = {}, stacks = {}, joins = {} }, Reader)
end
