-- Stand-ins for those parts of Lua's library that could outlast the watchdog, or differ from run to
-- run. Unlike the rest of the kernel, this file can be stopped at any line.
local native = require "kernel.native"
local validate = require "kernel.base.validate"

local stdlib = {}

native.guard.allow_stopping_here()

local move, rep = table.move, string.rep

---@type table<string, function> what a script can get from Lua's library, and no global holds
stdlib.ITERATORS = { ipairs = ipairs({}), codes = utf8.codes(""), lax_codes = utf8.codes("", true) }

local function number_builtins()
  local count = 0
  local file_methods = getmetatable(io.stdout).__index
  for _, library in ipairs({
    _G,
    coroutine,
    debug,
    io,
    file_methods,
    math,
    os,
    string,
    table,
    utf8,
    stdlib.ITERATORS,
  }) do
    for _, member in native.pairs(library) do
      count = count + 1
      if type(member) == "function" then native.builtin_order[member] = count end
    end
  end
end
number_builtins()

stdlib.rep = native.guard.wrap("string.rep", function(text, count, separator)
  if text == "" and (separator or "") == "" then return "" end
  return rep(text, count, separator)
end)

---@param a any
---@param b any
---@return boolean
local function less(a, b)
  return a < b
end

---@param list any[]
---@param spare any[]
---@param first integer
---@param last integer
---@param before fun(a: any, b: any): boolean
local function merge_sort(list, spare, first, last, before)
  if first >= last then return end
  local middle = math.floor((first + last) / 2)
  merge_sort(list, spare, first, middle, before)
  merge_sort(list, spare, middle + 1, last, before)
  if not before(list[middle + 1], list[middle]) then return end
  move(list, first, middle, first, spare)
  local left, right = first, middle + 1
  for to = first, last do
    if left > middle then return end
    if right <= last and before(list[right], spare[left]) then
      list[to], right = list[right], right + 1
    else
      list[to], left = spare[left], left + 1
    end
  end
end

-- It sorts a copy, so an error in `before` loses no item.
stdlib.sort = native.guard.wrap("table.sort", function(list, before)
  validate.argument("table.sort", 1, "list", list, "table")
  validate.optional("table.sort", 2, "comp", before, "function")
  local count = #list
  local sorted = move(list, 1, count, 1, {})
  merge_sort(sorted, {}, 1, count, before or less)
  move(sorted, 1, count, 1, list)
end)

return stdlib
