-- What a function's compiled code says about the states and reasons that it may return.
local bytecode = require "kernel.base.bytecode"
local native = require "kernel.native"
local places = require "kernel.base.places"

---@class kernel.Return
---@field place kernel.Place
---@field state? string|false false for no string, and nil if it is not written out there
---@field reason? string|false likewise

---@class kernel.Outcomes
---@field returns kernel.Return[] its own
---@field strings { text: string, place: kernel.Place, state?: string|false }[] with the state, for a reason
---@field words table<any, true> its constants, which name the fields that it reads

local returns = {}

local JUMP_BIAS = 16777215
local NO_STRINGS = { LOADNIL = true, LOADFALSE = true, LOADTRUE = true, LOADI = true, LOADF = true }
local SET_NOTHING = {}
for name in ("JMP EQ LT LE EQK EQI LTI LEI GTI GEI TEST MMBIN MMBINI MMBINK"):gmatch("%S+") do
  SET_NOTHING[name] = true
end

local known = native.weak("k") ---@type table<function, kernel.Outcomes>

---@param prototype kernel.Prototype
---@param pc integer
---@return integer
local function count_locals(prototype, pc)
  local count = 0
  for _, span in ipairs(prototype.locals) do
    if span.first <= pc and pc <= span.last then count = count + 1 end
  end
  return count
end

---@param code kernel.Instruction[]
---@param load integer
---@param use integer
---@return boolean # whether a jump passes the one instruction by, and yet comes to the other
local function can_skip(code, load, use)
  for pc = 1, load - 1 do
    local target = code[pc].op == "JMP" and pc + 1 + code[pc].ax - JUMP_BIAS
    if target and target > load and target <= use then return true end
  end
  return false
end

---@param prototype kernel.Prototype
---@param use integer a return
---@param register integer
---@return (string|false)? # as in kernel.Return
---@return integer? # the instruction that loads it
local function literal(prototype, use, register)
  if register < count_locals(prototype, use) then return nil end
  local code, pc = prototype.code, use - 1
  while code[pc] and (SET_NOTHING[code[pc].op] or code[pc].a > register) do
    pc = pc - 1
  end
  local load = code[pc]
  if not load or load.a ~= register or can_skip(code, pc, use) then return nil end
  if NO_STRINGS[load.op] then return false end
  if load.op ~= "LOADK" then return nil end
  local constant = prototype.constants[load.bx]
  return type(constant) == "string" and constant, pc
end

---@param prototype kernel.Prototype
---@return kernel.Return[]
---@return table<integer, kernel.Return> # by the instruction that loads each one's reason
local function find_returns(prototype)
  local found, by_reason = {}, {}
  for pc, instruction in ipairs(prototype.code) do
    local op, count = instruction.op, instruction.b - 1 -- below 0 for all that a call gave
    if op == "RETURN1" or op == "RETURN" and count ~= 0 then
      local it = { place = places.at(prototype.file, instruction.line), reason = false }
      local load
      it.state = literal(prototype, pc, instruction.a)
      if op == "RETURN" and count ~= 1 then
        it.reason, load = literal(prototype, pc, instruction.a + 1)
      end
      by_reason[load or 0] = it
      table.insert(found, it)
    end
  end
  return found, by_reason
end

---@param outcomes kernel.Outcomes
---@param prototype kernel.Prototype
---@return kernel.Return[] # its own
local function add_strings(outcomes, prototype)
  local found, by_reason = find_returns(prototype)
  for _, constant in next, prototype.constants do
    if type(constant) == "string" then outcomes.words[constant] = true end
  end
  for pc, instruction in ipairs(prototype.code) do
    local text = instruction.op == "LOADK" and prototype.constants[instruction.bx]
    if type(text) == "string" then
      local place = places.at(prototype.file, instruction.line)
      local state = by_reason[pc] and by_reason[pc].state
      table.insert(outcomes.strings, { text = text, place = place, state = state })
    end
  end
  for _, child in ipairs(prototype.children) do
    add_strings(outcomes, child)
  end
  return found
end

---@param f function one of a mod's
---@return kernel.Outcomes
function returns.of(f)
  if not known[f] then
    local outcomes = { strings = {}, words = {} }
    outcomes.returns = add_strings(outcomes, assert(bytecode.of(f)))
    known[f] = outcomes
  end
  return known[f]
end

return returns
