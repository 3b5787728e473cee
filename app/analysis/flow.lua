-- Follows values through mods' functions without running them. A function that already exists is
-- followed with its real upvalues, so a name that was given to a library is seen where it is used.
local equivalence = require "analysis.equivalence"
local jumps = require "analysis.jumps"
local native = require "kernel.native"
local value_set = require "analysis.value_set"

---A watcher is told of what the code may do. Each function is optional.
---@class kernel.Watcher
---@field constant? fun(value: kernel.Value)
---@field stored? fun(holder: kernel.Value, key: kernel.Value, set: kernel.ValueSet, line: integer)
---@field fragment? fun(set: kernel.ValueSet) it is joined to other text
---@field matched? fun(a: kernel.Value, b: kernel.Value) they are compared, and are equal
---@field called? fun(callee: kernel.Value, arguments: kernel.ValueSet[], place: kernel.Place)

---@class kernel.Flow
---@field watcher kernel.Watcher
---@field prunes boolean it leaves out the branches that the values known now rule out
---@field answers table<string, kernel.ValueSet[]>
---@field made table<kernel.Instruction, kernel.Value> one for all that each makes, so that loops end
---@field depth integer
---@field steps integer
---@field could_prune? boolean it has met such a branch
---@field gave_up? boolean some calls were not followed
local Flow = {}
Flow.__index = Flow

local DEEPEST = 24
local MOST_STEPS = 2000000
local UNSEEN = { value_set.ANYTHING, value_set.ANYTHING }

---@param watcher kernel.Watcher
---@param prunes boolean
---@return kernel.Flow
function Flow.create(watcher, prunes)
  return setmetatable(
    { watcher = watcher, prunes = prunes, answers = {}, made = {}, depth = 0, steps = 0 },
    Flow
  )
end

---@param what string
function Flow:tell(what, ...)
  if self.watcher[what] then self.watcher[what](...) end
end

---@param f kernel.Frame
---@param first integer
---@param count integer one more than there are, or 0 if the last gives an unknown number
---@return kernel.ValueSets
function Flow.gather(f, first, count)
  return table.move(f.r, first, count == 0 and f.top or first + count - 2, 1, { open = count == 0 })
end

---@param holders kernel.ValueSet
---@param keys kernel.ValueSet
---@param set kernel.ValueSet
---@param line integer
function Flow:store(holders, keys, set, line)
  for holder in next, holders do
    for key in next, keys do
      self:tell("stored", holder, key, set, line)
      if holder.fields then
        local name = key.raw or value_set.UNKNOWN
        key.is_key = true
        holder.fields[name], holder.line =
          value_set.either(holder.fields[name], set), holder.line or line
      end
    end
  end
end

---Makes a real function a closure, if it is a mod's.
---@param value kernel.Value
local function open_up(value)
  value.prototype = equivalence.prototype(value.raw)
  value.upvalues = {}
  for n in ipairs(value.prototype and value.prototype.captures or {}) do
    local _, raw = debug.getupvalue(value.raw, n)
    local changes = type(raw) == "boolean" or type(raw) == "number" -- flags and counters do
    value.upvalues[n] = changes and value_set.ANYTHING or value_set.exactly(raw)
  end
end

---@param set? kernel.ValueSet
---@return kernel.ValueSet # what `type` gives
local function kinds_of(set)
  local kinds = value_set.NOTHING
  for value in next, set or value_set.ANYTHING do
    local kind = value.known and type(value.raw) or value.kind
    kinds = value_set.either(kinds, kind and value_set.exactly(kind) or value_set.ANYTHING)
  end
  return kinds
end

local iterators = {}

---@param holders? kernel.ValueSet
---@return kernel.ValueSet
local function iterate(holders)
  local found = {}
  for holder in next, holders or value_set.NOTHING do
    iterators[holder] = iterators[holder] or select(2, value_set.new({}))
    if holder.raw or not holder.known then
      iterators[holder].items = { value_set.contents(holder) }
      found[iterators[holder]] = true
    end
  end
  return found
end

---@param callee kernel.Value
---@param arguments kernel.ValueSets
---@return kernel.ValueSet[]
function Flow:enter(callee, arguments)
  local key = ("%d %s (%s) %s"):format(
    callee.id,
    callee.known or value_set.signature(callee.upvalues),
    value_set.signature(arguments),
    arguments.open
  )
  if self.answers[key] then return self.answers[key] end
  if self.depth >= DEEPEST or self.steps > MOST_STEPS then
    self.gave_up = true
    return UNSEEN
  end
  self.answers[key] = UNSEEN -- for a call from within itself
  self.depth = self.depth + 1
  self.answers[key] = jumps.follow(self, callee, arguments)
  self.depth = self.depth - 1
  return self.answers[key]
end

---@param callee kernel.Value
---@param arguments kernel.ValueSets
---@param place kernel.Place
---@return kernel.ValueSet[]
function Flow:call_one(callee, arguments, place)
  local raw = callee.raw
  self:tell("called", callee, arguments, place)
  if type(raw) == "function" and not callee.upvalues then open_up(callee) end
  if callee.prototype then return self:enter(callee, arguments) end
  if callee.gives then return { callee.gives, value_set.ANYTHING } end
  if callee.items then return callee.items end
  if raw == ipairs or raw == native.pairs then
    return { iterate(arguments[1]), value_set.ANYTHING }
  end
  if raw == type then return { kinds_of(arguments[1]), value_set.NIL } end
  if raw == assert then return { arguments[1] or value_set.ANYTHING, value_set.ANYTHING } end
  if raw == string.format or raw == table.concat or callee.method == "format" then
    return { value_set.ANY_TEXT, value_set.NIL }
  end
  local callable = not callee.known or type(raw) == "function" or type(raw) == "table"
  return callable and UNSEEN or { value_set.NOTHING, value_set.NOTHING }
end

---@param callees kernel.ValueSet
---@param arguments kernel.ValueSets
---@param place kernel.Place
---@return kernel.ValueSets # its first two results
function Flow:call(callees, arguments, place)
  local first, second = value_set.NOTHING, value_set.NOTHING
  for callee in next, callees do
    local results = self:call_one(callee, arguments, place)
    first, second = value_set.either(first, results[1]), value_set.either(second, results[2])
  end
  return { first, second }
end

return Flow
