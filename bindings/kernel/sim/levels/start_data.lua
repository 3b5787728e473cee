-- The data that a level is started with. It is kept packed, so nothing can change it, and the same
-- bytes go in a recording, a save and the hash.
local native = require "kernel.native"
local plain = require "kernel.base.plain"
local validate = require "kernel.base.validate"

local start_data = {}

local LARGEST = 60000

---@param call string
---@param data any its second argument
---@return string?
function start_data.pack(call, data)
  validate.optional(call, 2, "data", data, "table")
  if not data then return nil end
  local bytes = plain.pack(data)
  if not bytes then validate.fail("%s: the data must be plain, and hold no actor", call) end
  if #bytes > LARGEST then validate.fail("%s: the data can take %d bytes", call, LARGEST) end
  return bytes
end

---@param bytes? string which may come from anyone's file
---@return table
function start_data.unpack(bytes)
  if not bytes then return {} end
  local ok, data = pcall(native.saves.unpack, bytes)
  return ok and data or {}
end

return start_data
