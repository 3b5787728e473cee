-- Whether following one function would find just what following another did. A library makes new
-- closures for each type, which often differ only in amounts.
local bytecode = require "kernel.base.bytecode"
local value_set = require "analysis.value_set"

local equivalence = {}

local DEEPEST = 40
local prototypes = {} ---@type table<function, kernel.Prototype|false>

---@param f function
---@return kernel.Prototype? # nil unless it is from a mod's file
function equivalence.prototype(f)
  if prototypes[f] == nil then prototypes[f] = bytecode.of(f) or false end
  return prototypes[f] or nil
end

---@param old kernel.Value a number
---@param new number
---@return boolean # whether nothing so far could have told them apart
function equivalence.of_numbers(old, new)
  local rivals = old.rivals or value_set.NOTHING
  return old.raw == new or not (old.is_key or rivals[old.raw] or rivals[new])
end

local alike

---@param old table
---@param new table
---@param paired table
---@param depth integer
---@return boolean
local function tables_alike(old, new, paired, depth)
  for key in next, new do
    if rawget(old, key) == nil then return false end
  end
  for key, item in next, old do
    if not alike(item, rawget(new, key), paired, depth) then return false end
  end
  return alike(debug.getmetatable(old), debug.getmetatable(new), paired, depth)
end

---@param old function
---@param new function
---@param paired table
---@param depth integer
---@return boolean
local function closures_alike(old, new, paired, depth)
  local prototype = equivalence.prototype(old)
  if not prototype or prototype ~= equivalence.prototype(new) then return false end
  for n in ipairs(prototype.captures) do
    local a, b = select(2, debug.getupvalue(old, n)), select(2, debug.getupvalue(new, n))
    if not alike(a, b, paired, depth) then return false end
  end
  return true
end

---@param old any
---@param new any
---@param paired table what each table or function of `old` is being compared with
---@param depth integer
---@return boolean
function alike(old, new, paired, depth)
  local kind = type(old)
  if rawequal(old, new) then return true end
  if kind ~= type(new) or depth > DEEPEST then return false end
  if kind == "number" then
    return equivalence.of_numbers(assert((next(value_set.exactly(old)))), new)
  end
  if kind ~= "table" and kind ~= "function" then return kind == "userdata" end
  if paired[old] then return rawequal(paired[old], new) end
  paired[old] = new
  return (kind == "table" and tables_alike or closures_alike)(old, new, paired, depth + 1)
end

-- Each of a type's callbacks reads the same few tables.
local last_alike = {} ---@type table<any, any>

---@param old any what was followed
---@param new any
---@return boolean
function equivalence.holds(old, new)
  if rawequal(old, new) or new ~= nil and rawequal(last_alike[old], new) then return true end
  if not alike(old, new, {}, 0) then return false end
  last_alike[old] = new
  return true
end

return equivalence
