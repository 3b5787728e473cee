-- What each instruction that does not jump makes of a function's registers, in kernel.ValueSet values.
-- One that is not here gives its register anything.
local value_set = require "analysis.value_set"

---@class kernel.Frame
---@field flow kernel.Flow
---@field closure kernel.Value
---@field code kernel.Instruction[]
---@field constants any[]
---@field r table<integer, kernel.ValueSet> the registers
---@field top integer the last register of a list that ends in a call
---@field pc integer
---@field place kernel.Place
---@field waiting table<integer, boolean> the jumps' targets that must be followed again
---@field entries table<integer, table<integer, kernel.ValueSet>> the registers there
---@field results kernel.ValueSet[]

---@type table<string, fun(f: kernel.Frame, i: kernel.Instruction): kernel.ValueSet?>
local operations = {}

local SIGNED_BX = 65535

---@param f kernel.Frame
---@param index integer
---@return kernel.ValueSet
local function constant(f, index)
  local set = value_set.exactly(f.constants[index], f.place)
  f.flow:tell("constant", (next(set)))
  return set
end

---@type table<string, fun(f: kernel.Frame, operand: integer): kernel.ValueSet>
local OPERANDS = {
  r = function(f, index)
    return f.r[index]
  end,
  u = function(f, index)
    return f.closure.upvalues[index + 1]
  end,
  i = function(_, number)
    return value_set.exactly(number)
  end,
  k = constant,
}

-- Where each finds its table and its key: a register, an upvalue, an integer or a constant.
for name, kinds in next, { TABUP = "uk", TABLE = "rr", I = "ri", FIELD = "rk" } do
  local holder, key = OPERANDS[kinds:sub(1, 1)], OPERANDS[kinds:sub(2)]
  operations["GET" .. name] = function(f, i)
    return value_set.index(holder(f, i.b), key(f, i.c), f.place)
  end
  operations["SET" .. name] = function(f, i)
    -- A field's name is not a word that the code has for a value.
    local keys = kinds:sub(2) == "k" and value_set.exactly(f.constants[i.b]) or key(f, i.b)
    f.flow:store(holder(f, i.a), keys, i.k and constant(f, i.c) or f.r[i.c], i.line)
  end
end

for name in ("SETUPVAL MMBIN MMBINI MMBINK CLOSE TBC VARARGPREP EXTRAARG"):gmatch("%S+") do
  operations[name] = function() end
end

for name, value in next, { LOADFALSE = false, LOADTRUE = true } do
  operations[name] = function()
    return value_set.exactly(value)
  end
end

function operations.MOVE(f, i)
  return f.r[i.b]
end

function operations.LOADI(_, i)
  return value_set.exactly(i.bx - SIGNED_BX)
end
operations.LOADF = operations.LOADI

function operations.LOADK(f, i)
  return constant(f, i.bx)
end

function operations.LOADKX(f)
  return constant(f, f.code[f.pc + 1].ax)
end

function operations.LOADNIL(f, i)
  for register = i.a, i.a + i.b do
    f.r[register] = value_set.NIL
  end
end

function operations.GETUPVAL(f, i)
  return OPERANDS.u(f, i.b)
end

function operations.NEWTABLE(f, i)
  f.flow.made[i] = f.flow.made[i] or select(2, value_set.new({ fields = {}, opened = i.line }))
  return { [f.flow.made[i]] = true }
end

function operations.SETLIST(f, i)
  local before = i.c + (i.k and f.code[f.pc + 1].ax * 256 or 0)
  for n = 1, i.b > 0 and i.b or f.top - i.a do
    f.flow:store(f.r[i.a], value_set.exactly(before + n), f.r[i.a + n], i.line)
  end
end

function operations.SELF(f, i)
  local objects, names = f.r[i.b], i.k and value_set.exactly(f.constants[i.c]) or f.r[i.c]
  local found = value_set.index(objects, names, f.place)
  f.r[i.a + 1] = objects
  if not found[value_set.UNKNOWN] then return found end
  -- Which object it is may be unknown, but not which method.
  f.flow.made[i] = f.flow.made[i] or select(2, value_set.new({ method = next(names).raw }))
  local methods = { [f.flow.made[i]] = true }
  for value in next, found do
    methods[value] = value ~= value_set.UNKNOWN or nil
  end
  return methods
end

function operations.CONCAT(f, i)
  for register = i.a, i.a + i.b - 1 do
    f.flow:tell("fragment", f.r[register])
  end
  return value_set.ANY_TEXT
end

-- It is followed at once, since whatever it is given to may call it.
function operations.CLOSURE(f, i)
  local prototype = f.closure.prototype.children[i.bx + 1]
  local closure = f.flow.made[i]
    or select(2, value_set.new({ prototype = prototype, upvalues = {} }))
  f.flow.made[i] = closure
  f.r[i.a] = { [closure] = true }
  for n, capture in ipairs(prototype.captures) do
    local index = capture.index
    if capture.on_stack then f.r[index] = value_set.either(f.r[index], value_set.ANYTHING) end -- either may assign it
    local captured = OPERANDS[capture.on_stack and "r" or "u"](f, index)
    closure.upvalues[n] = value_set.either(closure.upvalues[n], captured)
  end
  f.flow:call(f.r[i.a], { open = true }, f.place)
end

---@param f kernel.Frame
---@param first integer
---@param count integer one more than there are, or 0 for as many as there are
---@param results kernel.ValueSet[]
local function receive(f, first, count, results)
  f.top = first
  for n = 1, count == 0 and 1 or count - 1 do
    f.r[first + n - 1] = results[n] or value_set.ANYTHING
  end
end

function operations.VARARG(f, i)
  receive(f, i.a, i.c, {})
end

function operations.CALL(f, i)
  receive(f, i.a, i.c, f.flow:call(f.r[i.a], f.flow.gather(f, i.a + 1, i.b), f.place))
end

function operations.TFORCALL(f, i)
  receive(f, i.a + 4, i.c + 1, f.flow:call(f.r[i.a], { open = true }, f.place))
end

return operations
