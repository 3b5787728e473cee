-- Plain data: booleans, numbers, strings, vec3s, actors, and tables of them, with cycles allowed.
local native = require "kernel.native"

local plain = {}

local contents = native.read_only.contents

---@param source table
---@return table
function plain.shallow(source)
  local copy = {}
  for key, value in next, contents(source) or source do
    copy[key] = value
  end
  return copy
end

---@param value any
---@return boolean # whether it is a read-only table with a class, as a projectile is
function plain.is_handle(value)
  return contents(value) ~= nil and debug.getmetatable(value).__name ~= nil
end

---A table with a metatable is an object, and is shared. The copy of a read-only one can be changed.
---@generic T
---@param value T
---@param copies? table
---@param into? table an empty one, to become the copy
---@return T
function plain.copy(value, copies, into)
  if type(value) ~= "table" or debug.getmetatable(value) and not contents(value) then
    return value
  end
  if plain.is_handle(value) then return value end
  copies = copies or {}
  if copies[value] then return copies[value] end
  local copy = into or {}
  copies[value] = copy
  for key, item in native.pairs(value) do
    copy[key] = plain.copy(item, copies)
  end
  return copy
end

---@param a any
---@param b any
---@param compared? table
---@return boolean
function plain.same(a, b, compared)
  if a == b then return true end
  if type(a) ~= "table" or type(b) ~= "table" then return false end
  a = contents(a) or a
  b = contents(b) or b
  compared = compared or {}
  if compared[a] == b then return true end
  compared[a] = b
  for key, item in next, a do
    if not plain.same(item, rawget(b, key), compared) then return false end
  end
  for key in next, b do
    if rawget(a, key) == nil then return false end
  end
  return true
end

---@param hash integer
---@param value any
---@param visited table numbers the tables met so far; [1] counts them
---@return integer
function plain.hash(hash, value, visited)
  hash = native.hash(hash, value)
  if type(value) ~= "table" then return hash end
  if visited[value] then return native.hash(hash, visited[value]) end
  visited[1] = (visited[1] or 0) + 1
  visited[value] = visited[1]
  for key, item in native.pairs(debug.getmetatable(value) and plain.shallow(value) or value) do
    hash = plain.hash(plain.hash(hash, key, visited), item, visited)
  end
  return native.hash(hash, nil)
end

---@param value table
---@return string? # bytes for `native.saves.unpack`; nil if it holds an actor or is not plain data
function plain.pack(value)
  local packed, bytes = pcall(native.saves.pack, value)
  return packed and bytes and pcall(native.saves.unpack, bytes) and bytes or nil
end

---Notes the contents of every table that `root` reaches.
---@param root table
---@return fun() restore puts them back, in those same tables
function plain.remember(root)
  local noted = {}
  local function visit(value)
    if type(value) ~= "table" or noted[value] then return end
    noted[value] = plain.shallow(value)
    for _, item in next, value do
      visit(item)
    end
  end
  visit(root)
  return function()
    for target, before in next, noted do
      for key in next, target do
        rawset(target, key, nil)
      end
      for key, item in next, before do
        rawset(target, key, item)
      end
    end
  end
end

return plain
