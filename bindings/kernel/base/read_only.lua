-- Tables that a script can read in every way, and not change: those in `self.props`.
local native = require "kernel.native"

local read_only = {}

local contents, KEY = native.read_only.contents, native.read_only.key

---@param view table
---@return function
local function iterate(view)
  return (native.pairs(contents(view)))
end

---Moves what a table holds behind it.
---@param target table
---@return table target
function read_only.seal(target)
  local held = {}
  for key, value in next, target do
    held[key] = value
    target[key] = nil
  end
  return setmetatable(target, {
    [KEY] = held,
    __index = held,
    __len = native.read_only.rawlen,
    __pairs = iterate,
    __newindex = native.read_only.refuse,
    __metatable = "props",
  })
end

---A read-only copy, all the way down. A table with a metatable is an object, and is shared.
---@generic T
---@param value T
---@param copies? table
---@return T
function read_only.copy(value, copies)
  if type(value) ~= "table" or debug.getmetatable(value) then return value end
  copies = copies or {}
  if copies[value] then return copies[value] end
  local copy = {}
  copies[value] = copy
  for key, item in native.pairs(value) do
    copy[key] = read_only.copy(item, copies)
  end
  return read_only.seal(copy)
end

return read_only
