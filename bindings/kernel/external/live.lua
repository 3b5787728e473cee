-- A game with no tape asks the machine. external.lua describes each function.
local native = require "kernel.native"

---@class kernel.FoundMods
---@field game string its name
---@field order kernel.Candidate[]
---@field failed kernel.Candidate[]

---@class kernel.External
local live = { limit_tick = native.guard.allow_time, tick = native.sim.tick }

---@param _question string
---@param _path? string
---@param find fun(): any, string?
---@return any
---@return string? reason
function live.query(_question, _path, find)
  return find()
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
