-- Tables that a script can read in every way, and not change: those in `self.props`.
local native = require "kernel.native"

local read_only = {
  CLASS = "\0class", -- a handle holds its class under this key, so that a load can give it its methods
  classes = {}, ---@type table<string, table> the metamethods of each
}

local contents, KEY = native.read_only.contents, native.read_only.key
local NO_CLASS = {}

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
  local meta = {
    [KEY] = held,
    __index = held,
    __len = native.read_only.rawlen,
    __pairs = iterate,
    __newindex = native.read_only.refuse,
    __metatable = "props",
  }
  local class = read_only.classes[held[read_only.CLASS]]
  for name, metamethod in next, class or NO_CLASS do
    meta[name] = metamethod
  end
  return setmetatable(target, meta)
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
