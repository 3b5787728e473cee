-- Writes a coroutine's record: from the outermost, each call that it is in, and then that call's values.
local call_sites = require "kernel.save.runs.call_sites"
local digests = require "kernel.save.runs.digests"
local format = require "kernel.save.runs.format"
local native = require "kernel.native"
local pauses = require "kernel.sim.actors.pauses"
local rebuild = require "kernel.save.runs.rebuild"
local sandbox = require "kernel.mods.sandbox"

local stack_writer = {}

local KIND, DEEPEST, ARGUMENT_COUNTS = format.KIND, format.DEEPEST, format.ARGUMENT_COUNTS
local frame_at, getlocal = native.coroutines.frame, debug.getlocal

local NAMES =
  { [pcall] = "pcall", [sandbox.guarded_xpcall] = "xpcall", [coroutine.yield] = "yield" }
for name, pause in next, pauses do
  NAMES[pause] = name
end

---@class kernel.Captured a local that a closure may share
---@field thread thread
---@field level integer
---@field register integer
---@field record table
---@field position integer in that
---@field value? any

---@param writer kernel.RunWriter
---@param f function
---@param at integer
---@return { record: table, site: kernel.CallSite, is_vararg: boolean }?
local function find_location(writer, f, at)
  local prototype = writer:prototype(f)
  local site = prototype and call_sites.find(prototype, at)
  if not (prototype and site) then return nil end
  local record = { code = digests.of(prototype), at = at }
  writer.locations[site] = writer.locations[site]
    or { record = record, site = site, is_vararg = prototype.is_vararg }
  writer.locations[f] = writer.locations[f] or {}
  writer.locations[f][at] = writer.locations[site]
  return writer.locations[site]
end

---@param writer kernel.RunWriter
---@param thread thread
---@param level integer
---@param record table
local function write_varargs(writer, thread, level, record)
  local count = 0
  while getlocal(thread, level, -count - 1) do
    count = count + 1
  end
  record[#record + 1] = count
  for i = 1, count do
    local _, value = getlocal(thread, level, -i)
    record[#record + 1] = writer:write(value)
  end
end

---@param writer kernel.RunWriter
---@param thread thread
---@param level integer
---@param record table
---@return boolean # whether such a call can be saved
local function write_call(writer, thread, level, record)
  local f, at = frame_at(thread, level)
  local name, count = NAMES[f], #record
  if name then
    record[count + 1] = name
    for i = 1, ARGUMENT_COUNTS[name] do
      local _, value = getlocal(thread, level, name == "xpcall" and 2 or i) -- only its handler
      record[count + 1 + i] = writer:write(value)
    end
    return true
  end
  if not at then return true end -- C that only passes the call on
  local location = writer.locations[f] and writer.locations[f][at] or find_location(writer, f, at)
  if not location then return rebuild.is_trampoline(f) end
  record[count + 1], record[count + 2] = location.record, writer:write(f)
  count = count + 2
  for register = 1, location.site.live do
    local _, value = getlocal(thread, level, register)
    count = count + 1
    record[count] = writer:write(value)
    if location.site.captures[register] then
      table.insert(writer.captured, {
        thread = thread,
        level = level,
        register = register,
        record = record,
        position = count,
        value = value,
      })
    end
  end
  if location.is_vararg then write_varargs(writer, thread, level, record) end
  return true
end

---@param writer kernel.RunWriter
---@param thread thread
---@param record table
function stack_writer.write(writer, thread, record)
  if coroutine.status(thread) ~= "suspended" then return end
  local depth = 0
  while depth <= DEEPEST and frame_at(thread, depth) do
    depth = depth + 1
  end
  if depth == 0 then record.body = writer:write(native.coroutines.body(thread)) end
  local reason = depth > DEEPEST and ("it was over %d calls deep"):format(DEEPEST)
  for level = depth - 1, 0, -1 do
    if not (reason or write_call(writer, thread, level, record)) then
      reason = "it waited within a metamethod, a sort, or code that is not from a file"
    end
  end
  if not reason then return end
  record[KIND], record.reason = "lost", reason
end

---Finds which of the closures' variables are locals of a saved call, by putting a mark in each local.
---@param writer kernel.RunWriter
function stack_writer.share_locals(writer)
  if not writer.variables[1] then return end
  local marks = {}
  for _, captured in ipairs(writer.captured) do
    marks[captured] = true
  end
  for captured in next, marks do
    debug.setlocal(captured.thread, captured.level, captured.register, captured)
  end
  for _, variable in ipairs(writer.variables) do
    local _, value = debug.getupvalue(variable.closure, variable.upvalue)
    if marks[value] then value.record[value.position] = variable.record end
  end
  for captured in next, marks do
    debug.setlocal(captured.thread, captured.level, captured.register, captured.value)
  end
end

return stack_writer
