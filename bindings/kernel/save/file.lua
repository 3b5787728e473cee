-- The outside of a save: its header, its checksum and its file. Both Lua states use this.
local external = require "kernel.external.external"
local native = require "kernel.native"

local MAGIC = "AGGROSAV"
local VERSION = 1
local LARGEST = 512 * 1024 * 1024
local HEADER = "<c8I4I4I4"
local CHECKSUM = "<i8"
local HEADER_SIZE = HEADER:packsize()
local CHECKSUM_SIZE = CHECKSUM:packsize()

local save_file = {}

---@param summary string
---@param world string
---@return string? bytes
---@return string? reason
function save_file.join(summary, world)
  if #world > LARGEST - 65536 then return nil, "there is too much data" end
  local bytes = HEADER:pack(MAGIC, VERSION, #summary, #world) .. summary .. world
  return bytes .. CHECKSUM:pack(native.saves.checksum(bytes, #bytes))
end

---@param bytes string
---@return string? summary
---@return string # the world, or the reason
function save_file.split(bytes)
  if bytes == "" then return nil, "it is empty" end
  if bytes:sub(1, #MAGIC) ~= MAGIC:sub(1, #bytes) then return nil, "it is not an Aggro save" end
  if #bytes < HEADER_SIZE then return nil, "it has been cut short" end
  local _, version, summary_size, world_size = HEADER:unpack(bytes)
  if version > VERSION then
    local reason = "it is from a newer Aggro: its format is version %d, and Aggro %s reads up to %d"
    return nil, reason:format(version, native.version, VERSION)
  end
  local size = HEADER_SIZE + summary_size + world_size
  if #bytes < size + CHECKSUM_SIZE then
    return nil, ("it has been cut short, to %d bytes of %d"):format(#bytes, size + CHECKSUM_SIZE)
  end
  if
    version == 0
    or #bytes > size + CHECKSUM_SIZE
    or CHECKSUM:unpack(bytes, size + 1) ~= native.saves.checksum(bytes, size)
  then
    return nil, "it is damaged: its checksum does not match"
  end
  return bytes:sub(HEADER_SIZE + 1, size - world_size), bytes:sub(size - world_size + 1, size)
end

---@param path string
---@return string? bytes
---@return string? reason
function save_file.read(path)
  if native.saves.modified(path) == false then return nil, "it is not an ordinary file" end
  local bytes, problem = native.files.bytes(path)
  return bytes, problem and (problem:match(".*: (.*)") or problem)
end

---Makes ready for `native.files.write`, which puts a whole new file in the old one's place.
---@param path string
---@return string? path the one to write
---@return string? reason
function save_file.make_way(path)
  if native.saves.modified(path) == false then
    return nil, ("cannot write %s: it is not an ordinary file"):format(path)
  end
  path = external.absolute(path) or path -- a link stays a link
  native.saves.sweep(path)
  return path
end

return save_file
