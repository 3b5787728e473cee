-- A coroutine's record: from the outermost, each call that it is in, and then that call's values.
local native = require "kernel.native"
local pauses = require "kernel.sim.actors.pauses"
local sandbox = require "kernel.mods.sandbox"
local save_code = require "kernel.save.runs.code"
local save_frames = require "kernel.save.runs.frames"

local KIND, DEEPEST = "\0", 1000

local save_stacks = { KIND = KIND }

local place_at, getlocal = native.coroutines.frame, debug.getlocal

-- The runtime's own calls go by name, so that they may change from one release to the next.
local NAMES =
  { [pcall] = "pcall", [sandbox.guarded_xpcall] = "xpcall", [coroutine.yield] = "yield" }
local GIVEN = { pcall = pcall, xpcall = sandbox.xpcall, yield = coroutine.yield }
local COUNTS = { pcall = 0, xpcall = 1, yield = 0 }
for name, pause in next, pauses do
  NAMES[pause], COUNTS[name] = name, debug.getinfo(pause, "u").nparams
end

---@class kernel.Captured a local that a closure may share
---@field thread thread
---@field level integer
---@field register integer
---@field record table
---@field position integer in that
---@field value? any

---@param writer kernel.Writer
---@param f function
---@param at integer
---@return { record: table, site: kernel.Site, is_vararg: boolean }?
local function place_in(writer, f, at)
  local prototype = writer:prototype(f)
  local site = prototype and save_code.site(prototype, at)
  if not (prototype and site) then return nil end
  local record = { code = save_code.digest(prototype), at = at }
  writer.places[site] = writer.places[site]
    or { record = record, site = site, is_vararg = prototype.is_vararg }
  writer.places[f] = writer.places[f] or {}
  writer.places[f][at] = writer.places[site]
  return writer.places[site]
end

---@param writer kernel.Writer
---@param thread thread
---@param level integer
---@param record table
---@return boolean # whether such a call can be saved
local function write_call(writer, thread, level, record)
  local f, at = place_at(thread, level)
  local name, count = NAMES[f], #record
  if name then
    record[count + 1] = name
    for i = 1, COUNTS[name] do
      local _, value = getlocal(thread, level, name == "xpcall" and 2 or i) -- only its handler
      record[count + 1 + i] = writer:write(value)
    end
    return true
  end
  if not at then return true end -- C that only passes the call on
  local place = writer.places[f] and writer.places[f][at] or place_in(writer, f, at)
  if not place then return save_frames.is_scaffolding(f) end
  record[count + 1], record[count + 2], count = place.record, writer:write(f), count + 2
  for register = 1, place.site.live do
    local _, value = getlocal(thread, level, register)
    count = count + 1
    record[count] = writer:write(value)
    if place.site.captures[register] then
      local captured = { thread = thread, level = level, register = register, value = value }
      captured.record, captured.position = record, count
      table.insert(writer.captured, captured)
    end
  end
  if not place.is_vararg then return true end
  record[count + 1] = 0
  while getlocal(thread, level, -record[count + 1] - 1) do
    record[count + 1] = record[count + 1] + 1
    record[#record + 1] = writer:write((select(2, getlocal(thread, level, -record[count + 1]))))
  end
  return true
end

---@param writer kernel.Writer
---@param thread thread
---@param record table
function save_stacks.write(writer, thread, record)
  if coroutine.status(thread) ~= "suspended" then return end
  local depth = 0
  while depth <= DEEPEST and place_at(thread, depth) do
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
---@param writer kernel.Writer
function save_stacks.share_locals(writer)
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

---@param reader kernel.Reader
---@param record table
---@param position integer
---@return kernel.SavedCall
---@return integer position of the next
local function read_frame(reader, record, position)
  local place, closure = record[position], reader:read(record[position + 1])
  local prototype = reader.lookup:prototype(closure)
  if not prototype or save_code.digest(prototype) ~= place.code then
    error("its code has changed", 0)
  end
  local site, values = assert(save_code.site(prototype, math.tointeger(place.at))), {}
  local frame = { closure = closure, prototype = prototype, site = site, values = values }
  position = position + 1
  for register = 1, site.live do
    local saved = record[position + register]
    if site.captures[register] and type(saved) == "table" and saved[KIND] == "variable" then
      frame.variables = frame.variables or {}
      frame.variables[register], saved = reader:variable(saved), saved.value
    end
    values[register] = reader:read(saved)
  end
  position = position + site.live + 1
  local extra = prototype.is_vararg and math.tointeger(record[position]) or 0
  for i = 1, extra do
    values[site.live + i] = reader:read(record[position + i])
  end
  frame.count = site.live + extra
  assert(extra >= 0 and save_code.suits(site, values))
  return frame, prototype.is_vararg and position + extra + 1 or position
end

---Fails unless every place is a call in that very function, and the last leads to a wait.
---@param reader kernel.Reader
---@param record table
---@return kernel.SavedCall[]
function save_stacks.read(reader, record)
  local frames, position = {}, 1
  while true do
    local call = record[position]
    assert(#frames <= DEEPEST)
    if COUNTS[call] then
      local frame = { call = call, values = {}, count = COUNTS[call] }
      for i = 1, frame.count do
        frame.values[i] = reader:read(record[position + i])
      end
      frames[#frames + 1], position = frame, position + frame.count + 1
      if call == "yield" then return frames end
      if pauses[call] then
        if record[position] ~= "yield" then error("it waited within the test of a wait", 0) end
        return frames
      end
    else
      frames[#frames + 1], position = read_frame(reader, record, position)
    end
  end
end

---Fails if a frame says that it called one of the runtime's functions, where its code calls another.
---@param frames kernel.SavedCall[] whose closures have their upvalues
function save_stacks.check_callees(frames)
  for i, frame in ipairs(frames) do
    local site, call = frame.site, frames[i + 1] and frames[i + 1].call
    if site and call then
      local held = site.upvalue and select(2, debug.getupvalue(frame.closure, site.upvalue))
      local callee = held or frame.values[site.register]
      assert((site.name or call) == call)
      assert(
        not (site.upvalue or site.register) or callee == (GIVEN[call] or native.actor_methods[call])
      )
    end
  end
end

return save_stacks
