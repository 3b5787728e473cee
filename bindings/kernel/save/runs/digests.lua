-- A save names a function by a hash of its code, and holds none of the code itself.
local native = require "kernel.native"

local digests = {}

---@class kernel.Prototype
---@field digest? integer

---Comments, line numbers, the names of locals and the rest of the file make no difference to it.
---@param prototype kernel.Prototype
---@return integer
function digests.of(prototype)
  if prototype.digest then return prototype.digest end
  local body = prototype.dump:sub(prototype.body.first, prototype.body.last)
  local parts = { body, table.concat(prototype.names, " ") }
  for _, child in ipairs(prototype.children) do
    table.insert(parts, string.pack("<i8", digests.of(child)))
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
function digests.list_functions(prototype, found)
  for _, child in ipairs(prototype.children) do
    local digest = digests.of(child)
    found[digest] = found[digest] or child
    digests.list_functions(child, found)
  end
end

return digests
