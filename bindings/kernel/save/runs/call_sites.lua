-- The calls in a function's bytecode, at which a saved coroutine may stand.
local call_sites = {}

---@class kernel.Prototype
---@field sites? table<any, kernel.CallSite>

---A call, and what Lua assumes of the registers there. They are numbered from 1.
---@class kernel.CallSite
---@field at integer its instruction
---@field op string
---@field callee integer the register with the function that it calls
---@field name? string that function's, if it is a field or a global
---@field register? integer the local that it is in
---@field upvalue? integer or the upvalue
---@field live integer how many registers are in use
---@field counters integer[] the first of each numeric `for`'s three
---@field lists integer[] tables whose constructors are still running
---@field closers { register: integer, at: integer }[] each that is to be closed, and what marks it so
---@field captures table<integer, { at: integer, upvalue: integer }> what makes a closure over each

local CALLS = { CALL = true, TAILCALL = true, TFORCALL = true }
local NAME_IN_OPERAND_C = { SELF = true, GETFIELD = true, GETTABUP = true }

---@param prototype kernel.Prototype
---@param site kernel.CallSite
local function find_callee(prototype, site)
  for at = site.at - 1, 1, -1 do
    local i = prototype.code[at]
    if i.a + 1 == site.callee and i.op ~= "JMP" and i.op ~= "EXTRAARG" then
      local is_constant = NAME_IN_OPERAND_C[i.op] and (i.k or i.op ~= "SELF")
      site.name = is_constant and prototype.constants[i.c] or nil
      site.register = i.op == "MOVE" and i.b + 1 or nil
      site.upvalue = i.op == "GETUPVAL" and i.b + 1 or nil
      return
    end
  end
end

---@param prototype kernel.Prototype
---@param site kernel.CallSite
local function find_loops_and_lists(prototype, site)
  local made_later = {}
  for at, i in ipairs(prototype.code) do
    local encloses = at < site.at and site.at <= at + i.bx + 1
    local register = i.a + 1
    if i.op == "FORPREP" and encloses then
      table.insert(site.counters, register)
    elseif i.op == "TFORPREP" and encloses then
      table.insert(site.closers, { register = register + 3, at = at })
    elseif i.op == "NEWTABLE" and at > site.at then
      made_later[register] = true
    elseif i.op == "SETLIST" and at > site.at and not made_later[register] then
      table.insert(site.lists, register)
    end
  end
end

---@param prototype kernel.Prototype
---@param site kernel.CallSite
---@param register integer
---@param scope kernel.Span of the variable that is in it
local function follow_variable(prototype, site, register, scope)
  local first = prototype.code[scope.first]
  if first.op == "TBC" and first.a + 1 == register then
    table.insert(site.closers, { register = register, at = scope.first })
  end
  for at = math.max(scope.first - 1, 1), scope.last do -- a local function is made just before
    local i = prototype.code[at]
    local applies = i.op == "CLOSURE" and (at >= scope.first or i.a + 1 == register)
    for upvalue, capture in ipairs(applies and prototype.children[i.bx + 1].captures or {}) do
      if capture.on_stack and capture.index + 1 == register then
        site.captures[register] = { at = at, upvalue = upvalue }
        return
      end
    end
  end
end

---@param prototype kernel.Prototype
---@param at any
---@return kernel.CallSite? # nil unless that instruction is a call
function call_sites.find(prototype, at)
  prototype.sites = prototype.sites or {}
  local call = prototype.code[at]
  if prototype.sites[at] or not (call and CALLS[call.op]) then return prototype.sites[at] end
  local site = {
    at = at,
    op = call.op,
    callee = call.a + 1,
    live = call.op == "TFORCALL" and call.a + 4 or call.a,
    counters = {},
    lists = {},
    closers = {},
    captures = {},
  }
  if call.op ~= "TFORCALL" then find_callee(prototype, site) end
  find_loops_and_lists(prototype, site)
  local register = 0
  for _, scope in ipairs(prototype.locals) do
    if scope.first <= at and at <= scope.last then
      register = register + 1
      follow_variable(prototype, site, register, scope)
    end
  end
  table.sort(site.closers, function(a, b)
    return a.register < b.register
  end)
  prototype.sites[at] = site
  return site
end

---Whether Lua can safely continue from a site with these values.
---@param site kernel.CallSite
---@param registers any[]
---@return boolean
function call_sites.accepts(site, registers)
  for _, first in ipairs(site.counters) do
    local kind = math.type(registers[first])
    for register = first, first + 2 do
      if not kind or math.type(registers[register]) ~= kind then return false end
    end
  end
  for _, register in ipairs(site.lists) do
    if type(registers[register]) ~= "table" then return false end
  end
  return true
end

return call_sites
