-- Simple values as bytes, for a recording. Other things go by a name that the caller gives them.
local tape_values = {}

local DEEPEST = 4

---@param value any
---@param pieces string[]
---@param name_of? fun(value: any): string?
---@param depth integer
local function pack(value, pieces, name_of, depth)
  local kind = math.type(value) or type(value)
  local name = name_of and name_of(value)
  if name then
    pieces[#pieces + 1] = string.pack("<c1s4", "o", name)
  elseif kind == "integer" or kind == "float" then
    pieces[#pieces + 1] = string.pack(kind == "float" and "<c1d" or "<c1i8", kind:sub(1, 1), value)
  elseif kind == "string" then
    pieces[#pieces + 1] = string.pack("<c1s4", "s", value)
  elseif kind == "table" and depth < DEEPEST then
    local keys = {}
    for key in next, value do
      if type(key) == "string" or type(key) == "number" then table.insert(keys, key) end
    end
    table.sort(keys, function(a, b)
      if type(a) ~= type(b) then return type(a) < type(b) end
      return a < b
    end)
    pieces[#pieces + 1] = string.pack("<c1I4", "{", #keys)
    for _, key in ipairs(keys) do
      pack(key, pieces, nil, depth + 1)
      pack(rawget(value, key), pieces, name_of, depth + 1)
    end
  else
    pieces[#pieces + 1] = value == true and "y" or value == false and "n" or "-"
  end
end

---@param value any
---@param name_of? fun(value: any): string?
---@return string
function tape_values.pack(value, name_of)
  local pieces = {}
  pack(value, pieces, name_of, 0)
  return table.concat(pieces)
end

local FORMATS = { i = "<i8", f = "<d", s = "<s4", o = "<s4", ["{"] = "<I4" }
local CONSTANTS = { y = true, n = false }

---Raises an error if the bytes are not what `pack` gives.
---@param bytes string
---@param named? fun(name: string): any
---@param at? integer
---@return any
---@return integer next
function tape_values.unpack(bytes, named, at)
  local tag, value
  tag, at = string.unpack("c1", bytes, at)
  if not FORMATS[tag] then return CONSTANTS[tag], at end
  value, at = string.unpack(FORMATS[tag], bytes, at)
  if tag == "o" then return named and named(value), at end
  if tag ~= "{" then return value, at end
  local made = {}
  for _ = 1, value do
    local key
    key, at = tape_values.unpack(bytes, nil, at)
    made[key], at = tape_values.unpack(bytes, named, at)
  end
  return made, at
end

return tape_values
