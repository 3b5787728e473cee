-- Places in files. There is one table for each, so places can be compared and used as keys.
local native = require "kernel.native"

---@class kernel.Place
---@field file string
---@field line? integer none for the file as a whole
---@field label string "file:line", to be shown

local places = {}

local known = native.weak("v") ---@type table<string, kernel.Place> by label

---@param file string
---@param line? integer
---@return kernel.Place
function places.at(file, line)
  local label = line and file .. ":" .. line or file
  local place = known[label] or { file = file, line = line, label = label }
  known[label] = place
  return place
end

---@return kernel.Place? # the line of the mod that is calling, if one is
function places.caller()
  local file, line = native.guard.caller()
  return file and places.at(file, line)
end

---@param f function
---@return kernel.Place # its first line
function places.of_function(f)
  local info = debug.getinfo(f, "S")
  return places.at(info.source:sub(2), info.linedefined)
end

return places
