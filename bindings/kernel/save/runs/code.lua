-- How a save names code without holding any: a hash of a function, and a call within it.
local native = require "kernel.native"

local save_code = {}

---@class kernel.Prototype
---@field digest? integer
---@field sites? table<any, kernel.Site>

---Comments, line numbers, the names of locals and the rest of the file make no difference to it.
---@param prototype kernel.Prototype
---@return integer
function save_code.digest(prototype)
  if prototype.digest then return prototype.digest end
  local body = prototype.dump:sub(prototype.body.first, prototype.body.last)
  local parts = { body, table.concat(prototype.names, " ") }
  for _, child in ipairs(prototype.children) do
    table.insert(parts, string.pack("<i8", save_code.digest(child)))
    for _, capture in ipairs(child.captures) do
      table.insert(parts, string.char(capture.on_stack and 1 or 0, capture.index))
    end
  end
  local text = table.concat(parts, "\0")
  prototype.digest = native.saves.checksum(text, #text)
  return prototype.digest
end

---Adds every function that is written within another, by its digest.
---@param prototype kernel.Prototype
---@param found table<integer, kernel.Prototype>
function save_code.list_functions(prototype, found)
  for _, child in ipairs(prototype.children) do
    local digest = save_code.digest(child)
    found[digest] = found[digest] or child
    save_code.list_functions(child, found)
  end
end

---A call, and what Lua takes on trust of the registers there. They are numbered from 1.
---@class kernel.Site
---@field at integer its instruction
---@field op string
---@field callee integer the register with the function that it calls
---@field name? string that function's, if it is a field or a global
---@field register? integer the local that it is in
---@field upvalue? integer or the upvalue
---@field live integer how many registers are in use
---@field counters integer[] the first of each numeric `for`'s three
---@field lists integer[] tables that are still being written out
---@field closers { register: integer, at: integer }[] each that is to be closed, and what marks it so
---@field captures table<integer, { at: integer, upvalue: integer }> what makes a closure over each

local CALLS = { CALL = true, TAILCALL = true, TFORCALL = true }
local NAMED_BY_C = { SELF = true, GETFIELD = true, GETTABUP = true }

---@param prototype kernel.Prototype
---@param site kernel.Site
local function find_callee(prototype, site)
  for at = site.at - 1, 1, -1 do
    local i = prototype.code[at]
    if i.a + 1 == site.callee and i.op ~= "JMP" and i.op ~= "EXTRAARG" then
      local is_constant = NAMED_BY_C[i.op] and (i.k or i.op ~= "SELF")
      site.name = is_constant and prototype.constants[i.c] or nil
      site.register = i.op == "MOVE" and i.b + 1 or nil
      site.upvalue = i.op == "GETUPVAL" and i.b + 1 or nil
      return
    end
  end
end

---@param prototype kernel.Prototype
---@param site kernel.Site
local function find_loops_and_lists(prototype, site)
  local made_later = {}
  for at, i in ipairs(prototype.code) do
    local encloses, register = at < site.at and site.at <= at + i.bx + 1, i.a + 1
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
---@param site kernel.Site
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
---@return kernel.Site? # nil unless that instruction is a call
function save_code.site(prototype, at)
  prototype.sites = prototype.sites or {}
  local call = prototype.code[at]
  if prototype.sites[at] or not (call and CALLS[call.op]) then return prototype.sites[at] end
  local site = { at = at, op = call.op, callee = call.a + 1 }
  site.live = call.op == "TFORCALL" and call.a + 4 or call.a
  site.counters, site.lists, site.closers, site.captures = {}, {}, {}, {}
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

---Whether Lua can safely go on from a site with these values.
---@param site kernel.Site
---@param registers any[]
---@return boolean
function save_code.suits(site, registers)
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

return save_code
