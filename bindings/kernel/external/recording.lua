-- A game that is recorded asks the machine, and writes each answer on the tape.
local live = require "kernel.external.live"
local native = require "kernel.native"
local values = require "kernel.external.values"

local tape = native.tape

local recording = {
  moved_mod = live.moved_mod,
  limit_tick = live.limit_tick,
  tick = live.tick,
  note_stop = tape.interrupt,
}

---@param key string
---@param value table
---@return table
function recording.request(key, value)
  tape.note(key, values.pack(value))
  return value
end

---@param question string
---@param path? string
---@param find fun(): any, string?
---@return any
---@return string? reason
function recording.query(question, path, find)
  local result, reason = find()
  recording.request(question .. " " .. (path or ""), { result, reason })
  return result, reason
end

---@param f function
---@return any ...
function recording.call(f, ...)
  local results = table.pack(pcall(f, ...))
  tape.outside(values.pack(results, function(value)
    return type(value) == "table" and rawget(value, "object") or nil
  end))
  if not results[1] then error(results[2], 0) end
  return table.unpack(results, 2, results.n)
end

---@param search fun(): kernel.FoundMods
---@return kernel.FoundMods
function recording.find_mods(search)
  return recording.request("mods", search())
end

return recording
