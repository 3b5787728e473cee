-- Reads what Lua 5.4's compiler made of a function (see ldump.c and lopcodes.h). There names are
-- already resolved and comments are gone, so `aggro check` needs no parser that could disagree.
-- At start-up bindings/vm/internals.c checks that the loaded Lua writes this format.

---@class kernel.Instruction
---@field op string
---@field a integer
---@field b integer
---@field c integer
---@field k boolean
---@field bx integer
---@field ax integer
---@field line integer

---@alias kernel.Span { first: integer, last: integer }

---@class kernel.Prototype
---@field file string
---@field line integer
---@field params integer
---@field is_vararg boolean
---@field code kernel.Instruction[]
---@field constants any[] from 0
---@field captures { on_stack: boolean, index: integer }[]
---@field children kernel.Prototype[]
---@field locals kernel.Span[] the instructions over which each is in scope
---@field names string[] of its upvalues
---@field dump string of the outermost function, in which these are places:
---@field first integer after the name of its source
---@field body kernel.Span its parameters, code and constants
---@field last integer

local bytecode = {}

local OPS = {}
for name in
  ([[MOVE LOADI LOADF LOADK LOADKX LOADFALSE LFALSESKIP LOADTRUE LOADNIL GETUPVAL SETUPVAL GETTABUP
  GETTABLE GETI GETFIELD SETTABUP SETTABLE SETI SETFIELD NEWTABLE SELF ADDI ADDK SUBK MULK MODK POWK
  DIVK IDIVK BANDK BORK BXORK SHRI SHLI ADD SUB MUL MOD POW DIV IDIV BAND BOR BXOR SHL SHR MMBIN
  MMBINI MMBINK UNM BNOT NOT LEN CONCAT CLOSE TBC JMP EQ LT LE EQK EQI LTI LEI GTI GEI TEST TESTSET
  CALL TAILCALL RETURN RETURN0 RETURN1 FORLOOP FORPREP TFORPREP TFORCALL TFORLOOP SETLIST CLOSURE
  VARARG VARARGPREP EXTRAARG]]):gmatch("%S+")
do
  table.insert(OPS, name)
end

local HEADER_SIZE, ABSOLUTE_LINE = 32, -128
local NUMBERS, BOOLEANS = { [3] = "j", [19] = "n" }, { [1] = false, [17] = true }
local STRINGS = { [4] = true, [20] = true }

local dump, at = "", 1

---@param format string of one value, as for string.unpack
---@return any
local function read(format)
  local value
  value, at = string.unpack(format, dump, at)
  return value
end

---@return integer
local function read_size()
  local size, byte = 0, 0
  while byte < 128 do
    byte = read("B")
    size = size * 128 + byte % 128
  end
  return size
end

---@return string
local function read_string()
  local length = math.max(read_size() - 1, 0)
  at = at + length
  return dump:sub(at - length, at - 1)
end

---@param read_item fun(): any
---@param first? integer 1
---@return any[]
local function read_list(read_item, first)
  local list = {}
  for i = 0, read_size() - 1 do
    list[i + (first or 1)] = read_item()
  end
  return list
end

---@return kernel.Instruction
local function read_instruction()
  local word = read("I4")
  local ax, bx = math.floor(word / 2 ^ 7), math.floor(word / 2 ^ 15)
  return {
    op = OPS[word % 128 + 1],
    a = ax % 256,
    k = bx % 2 == 1,
    b = math.floor(bx / 2) % 256,
    c = math.floor(bx / 512),
    bx = bx,
    ax = ax,
    line = 0,
  }
end

---@return any
local function read_constant()
  local tag = read("B")
  if NUMBERS[tag] then return read(NUMBERS[tag]) end
  return STRINGS[tag] and read_string() or BOOLEANS[tag]
end

---@return { on_stack: boolean, index: integer }
local function read_capture()
  local on_stack, index = read("c3"):byte(1, 2)
  return { on_stack = on_stack == 1, index = index }
end

---@param prototype kernel.Prototype
local function read_debug(prototype)
  local steps, absolute, line = read("c" .. read_size()), {}, prototype.line
  for _ = 1, read_size() do
    local pc = read_size()
    absolute[pc + 1] = read_size()
  end
  for pc, instruction in ipairs(prototype.code) do
    local step = string.unpack("b", steps, pc)
    line = step == ABSOLUTE_LINE and absolute[pc] or line + step
    instruction.line = line
  end
  prototype.locals = read_list(function()
    read_string() -- its name
    return { first = read_size() + 1, last = read_size() }
  end)
  prototype.names = read_list(read_string)
end

---@param file string
---@return kernel.Prototype
local function read_function(file)
  read_string() -- its source
  local prototype = { file = file, dump = dump, first = at }
  prototype.line = read_size()
  read_size() -- its last line
  prototype.body = { first = at }
  local params, is_vararg = read("c3"):byte(1, 2)
  prototype.params, prototype.is_vararg = params, is_vararg == 1
  prototype.code = read_list(read_instruction)
  prototype.constants = read_list(read_constant, 0)
  prototype.body.last = at - 1
  prototype.captures = read_list(read_capture)
  prototype.children = read_list(function()
    return read_function(file)
  end)
  read_debug(prototype)
  prototype.last = at - 1
  return prototype
end

local prototypes = {}

---@param f function
---@return kernel.Prototype? # nil unless it is from a mod's file
function bytecode.of(f)
  local file = debug.getinfo(f, "S").source:match("^@(.*)")
  if not file then return nil end
  dump, at = string.dump(f), HEADER_SIZE + 1
  prototypes[dump] = prototypes[dump] or read_function(file)
  return prototypes[dump]
end

---A new closure of a function that was compiled from a file. Each of its upvalues is new.
---@param prototype kernel.Prototype
---@return function
function bytecode.closure(prototype)
  dump, at = prototype.dump, HEADER_SIZE + 1
  read_string()
  local header = dump:sub(1, HEADER_SIZE - 1) .. string.char(#prototype.captures)
  local source, rest = dump:sub(HEADER_SIZE + 1, at - 1), dump:sub(prototype.first, prototype.last)
  return assert(load(header .. source .. rest, prototype.file, "b", {}))
end

return bytecode
