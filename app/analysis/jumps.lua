-- Follows every path through one function, until no register at a jump's target can gain a value.
local operations = require "analysis.operations"
local places = require "kernel.base.places"
local plain = require "kernel.base.plain"
local value_set = require "analysis.value_set"

local jumps = {}

local SIGNED_AX = 16777215
local SIGNED_B = 127
local RESULTS = 2 -- a state and its reason; later ones may be anything

---@param f kernel.Frame
---@param offset integer from the next instruction
local function reach(f, offset)
  local pc = f.pc + 1 + offset
  local entry = f.entries[pc] or {}
  f.waiting[pc] = f.waiting[pc] or not f.entries[pc] or nil
  f.entries[pc] = entry
  for register, set in next, f.r do
    local both = value_set.either(entry[register], set)
    if both ~= entry[register] then
      entry[register] = both
      f.waiting[pc] = true
    end
  end
end

---A test is followed by a jump, which it skips unless its outcome is `k`.
---@param f kernel.Frame
---@param outcome boolean
---@param possible any
local function branch(f, outcome, possible)
  if not possible then f.flow.could_prune = true end
  if possible or not f.flow.prunes then reach(f, outcome == f.code[f.pc].k and 0 or 1) end
end

---@param f kernel.Frame
---@param left kernel.ValueSet
---@param right kernel.ValueSet
local function compare(f, left, right)
  local equal, different = false, false
  for a in next, left do
    for b in next, right do
      local known = a.known and b.known
      if type(a.raw) == "number" and type(b.raw) == "number" then
        a.rivals = a.rivals or {}
        b.rivals = b.rivals or {}
        a.rivals[b.raw], b.rivals[a.raw] = true, true
      end
      if known and rawequal(a.raw, b.raw) then
        f.flow:tell("matched", a, b)
        equal = true
      else
        equal, different = equal or not known, true
      end
    end
  end
  branch(f, true, equal)
  branch(f, false, different)
end

---@param f kernel.Frame
---@param results kernel.ValueSets
local function give(f, results)
  for n = 1, RESULTS do
    local result = results[n] or results.open and value_set.ANYTHING or value_set.NIL
    f.results[n] = value_set.either(f.results[n], result)
  end
end

---@type table<string, fun(f: kernel.Frame, i: kernel.Instruction)>
local ENDINGS = {}

function ENDINGS.JMP(f, i)
  reach(f, i.ax - SIGNED_AX)
end

function ENDINGS.LFALSESKIP(f, i)
  f.r[i.a] = value_set.exactly(false)
  reach(f, 1)
end

function ENDINGS.TEST(f, i)
  local register = i.op == "TEST" and i.a or i.b
  local set = f.r[register]
  for _, truth in ipairs({ not i.k, i.k }) do
    f.r[register] = value_set.tested(set, truth)
    if truth == i.k then f.r[i.a] = f.r[register] end
    branch(f, truth, next(f.r[register]))
  end
end
ENDINGS.TESTSET = ENDINGS.TEST

function ENDINGS.EQ(f, i)
  compare(f, f.r[i.a], f.r[i.b])
end

function ENDINGS.EQK(f, i)
  compare(f, f.r[i.a], value_set.exactly(f.constants[i.b]))
end

function ENDINGS.EQI(f, i)
  compare(f, f.r[i.a], value_set.exactly(i.b - SIGNED_B))
end

for name in ("LT LE LTI LEI GTI GEI"):gmatch("%S+") do
  ENDINGS[name] = function(f)
    compare(f, value_set.ANYTHING, value_set.ANYTHING)
  end
end

function ENDINGS.FORPREP(f, i)
  f.r[i.a + 3] = value_set.ANYTHING
  reach(f, 0)
  reach(f, i.bx + 1)
end

function ENDINGS.TFORPREP(f, i)
  reach(f, i.bx)
end

function ENDINGS.FORLOOP(f, i)
  reach(f, 0)
  reach(f, -i.bx)
end
ENDINGS.TFORLOOP = ENDINGS.FORLOOP

function ENDINGS.TAILCALL(f, i)
  give(f, f.flow:call(f.r[i.a], f.flow.gather(f, i.a + 1, i.b), f.place))
end

function ENDINGS.RETURN(f, i)
  give(f, f.flow.gather(f, i.a, i.b))
end
ENDINGS.RETURN0 = ENDINGS.RETURN
ENDINGS.RETURN1 = ENDINGS.RETURN

---@param f kernel.Frame
local function follow_to_a_jump(f)
  local file = f.closure.prototype.file
  while true do
    local i = f.code[f.pc]
    local is_new_line = not f.place or f.place.line ~= i.line or f.place.file ~= file
    if is_new_line then f.place = places.at(file, i.line) end
    f.flow.steps = f.flow.steps + 1
    if ENDINGS[i.op] then return ENDINGS[i.op](f, i) end
    local result = not operations[i.op] and value_set.ANYTHING or operations[i.op](f, i)
    if result then f.r[i.a] = result end
    f.pc = f.pc + 1
  end
end

---@param flow kernel.Flow
---@param closure kernel.Value
---@param arguments kernel.ValueSets
---@return kernel.ValueSet[] results
function jumps.follow(flow, closure, arguments)
  local prototype, first = closure.prototype or {}, {}
  for n = 1, prototype.params do
    first[n - 1] = arguments[n] or arguments.open and value_set.ANYTHING or value_set.NIL
  end
  local f = {
    flow = flow,
    closure = closure,
    code = prototype.code,
    constants = prototype.constants,
    waiting = { true },
    entries = { first },
    results = { value_set.NOTHING, value_set.NOTHING },
  }
  while next(f.waiting) do
    f.pc = math.huge
    for pc in next, f.waiting do -- the earliest first, so that paths meet before they go on
      f.pc = math.min(f.pc, pc)
    end
    f.waiting[f.pc] = nil
    f.r = plain.shallow(f.entries[f.pc])
    follow_to_a_jump(f)
  end
  return f.results
end

return jumps
