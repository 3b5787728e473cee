-- A game that is recorded asks the machine, and writes each answer on the tape.
local live = require "kernel.external.live"
local native = require "kernel.native"

local tape = native.tape

local recording = {
  moved_mod = live.moved_mod,
  limit_tick = live.limit_tick,
  tick = live.tick,
  note_stop = tape.note_stop,
}

---@param key string
---@param value table
---@return table
function recording.request(key, value)
  tape.note(key, native.saves.pack(value, true))
  return value
end

---@param question string
---@param find fun(path: string?): any, string?
---@param path? string
---@return any
---@return string? reason
function recording.query(question, find, path)
  local result, reason = live.force(find, path)
  recording.request(question .. " " .. (path or ""), { result, reason })
  return result, reason
end

---@param f function
---@return any ...
function recording.call(f, ...)
  local results = table.pack(pcall(f, ...))
  tape.add_results(native.saves.pack(results, true))
  if not results[1] then error(results[2], 0) end
  return table.unpack(results, 2, results.n)
end

---@param search fun(): kernel.FoundMods
---@return kernel.FoundMods
function recording.find_mods(search)
  return recording.request("mods", live.force(search))
end

return recording
