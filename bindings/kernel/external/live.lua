-- A game with no tape asks the machine. external.lua describes each function.
local native = require "kernel.native"

---@class kernel.FoundMods
---@field game string its name
---@field order kernel.Candidate[]
---@field failed kernel.Candidate[]

---@class kernel.External
local live = {
  forced = false, -- this version is in use, although there is a tape
  limit_tick = native.guard.allow_time,
  tick = native.sim.tick,
}

---Calls `f` with this version in use.
---@param f function
---@return any
---@return any
function live.force(f, ...)
  local was_forced = live.forced
  live.forced = true
  local ok, result, reason = pcall(f, ...)
  live.forced = was_forced
  if not ok then error(result, 0) end
  return result, reason
end

---@param _question string
---@param find fun(path: string?): any, string?
---@param path? string
---@return any
---@return string? reason
function live.query(_question, find, path)
  return find(path)
end

---@param _key string
---@param request table
---@return table
function live.request(_key, request)
  return request
end

---@param f function
---@return any ...
function live.call(f, ...)
  return f(...)
end

---@param search fun(): kernel.FoundMods
---@param _use fun(found: kernel.FoundMods)
---@return kernel.FoundMods
function live.find_mods(search, _use)
  return search()
end

---@param _folder string
---@return string?
function live.moved_mod(_folder) end

function live.note_stop() end

return live
