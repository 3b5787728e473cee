-- Reads the calls in a coroutine's record, and checks that Lua can safely continue from them.
local call_sites = require "kernel.save.runs.call_sites"
local digests = require "kernel.save.runs.digests"
local format = require "kernel.save.runs.format"
local native = require "kernel.native"
local pauses = require "kernel.sim.actors.pauses"
local sandbox = require "kernel.mods.sandbox"

local stack_reader = {}

local KIND, DEEPEST, ARGUMENT_COUNTS = format.KIND, format.DEEPEST, format.ARGUMENT_COUNTS
local BUILTINS = { pcall = pcall, xpcall = sandbox.xpcall, yield = coroutine.yield }

---@param reader kernel.RunReader
---@param record table
---@param position integer
---@return kernel.SavedFrame
---@return integer position of the next
local function read_frame(reader, record, position)
  local location, closure = record[position], reader:read(record[position + 1])
  local prototype = reader.lookup:prototype(closure)
  if not prototype or digests.of(prototype) ~= location.code then
    error(format.refusal("its code has changed"))
  end
  local site = assert(call_sites.find(prototype, math.tointeger(location.at)))
  local values = {}
  local frame = { closure = closure, prototype = prototype, site = site, values = values }
  position = position + 1
  for register = 1, site.live do
    local saved = record[position + register]
    if site.captures[register] and type(saved) == "table" and saved[KIND] == "variable" then
      frame.variables = frame.variables or {}
      frame.variables[register] = reader:variable(saved)
      saved = saved.value
    end
    values[register] = reader:read(saved)
  end
  position = position + site.live + 1
  local extra = prototype.is_vararg and math.tointeger(record[position]) or 0
  for i = 1, extra do
    values[site.live + i] = reader:read(record[position + i])
  end
  frame.count = site.live + extra
  assert(extra >= 0 and call_sites.accepts(site, values))
  return frame, prototype.is_vararg and position + extra + 1 or position
end

---Fails unless every location is a call in that very function, and the last leads to a wait.
---@param reader kernel.RunReader
---@param record table
---@return kernel.SavedFrame[]
function stack_reader.read(reader, record)
  local frames, position = {}, 1
  while true do
    local call = record[position]
    assert(#frames <= DEEPEST)
    if ARGUMENT_COUNTS[call] then
      local frame = { call = call, values = {}, count = ARGUMENT_COUNTS[call] }
      for i = 1, frame.count do
        frame.values[i] = reader:read(record[position + i])
      end
      frames[#frames + 1] = frame
      position = position + frame.count + 1
      if call == "yield" then return frames end
      if pauses[call] then
        if record[position] ~= "yield" then
          error(format.refusal("it waited within the test of a wait"))
        end
        return frames
      end
    else
      frames[#frames + 1], position = read_frame(reader, record, position)
    end
  end
end

---Fails if a frame says that it called one of the runtime's functions, where its code calls another.
---@param frames kernel.SavedFrame[] whose closures have their upvalues
function stack_reader.check_callees(frames)
  for i, frame in ipairs(frames) do
    local site, call = frame.site, frames[i + 1] and frames[i + 1].call
    if site and call then
      local held = site.upvalue and select(2, debug.getupvalue(frame.closure, site.upvalue))
      local callee = held or frame.values[site.register]
      assert((site.name or call) == call)
      assert(
        not (site.upvalue or site.register)
          or callee == (BUILTINS[call] or native.actor_methods[call])
      )
    end
  end
end

return stack_reader
