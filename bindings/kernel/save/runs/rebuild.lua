-- Brings a new coroutine to where a saved one stood. Each real function is called, paused before its
-- first instruction, given its locals, and continued from the call that it was in. So none of a mod's
-- code runs.
local native = require "kernel.native"
local pauses = require "kernel.sim.actors.pauses"
local sandbox = require "kernel.mods.sandbox"

local rebuild = {}

---@class kernel.SavedFrame
---@field call? string the name of one of the runtime's functions; otherwise it has these:
---@field closure function
---@field prototype kernel.Prototype
---@field site kernel.CallSite
---@field values any[] its registers and then its `...`, or the arguments of `call`
---@field count integer of those
---@field variables? table<integer, kernel.Variable> by register, those that closures share

local step = native.coroutines.step

local function nothing() end

---A function that makes the calls from one frame on, as far as the next that is a mod's.
---@param frames kernel.SavedFrame[]
---@param index integer
---@return function
local function trampoline(frames, index)
  local frame = frames[index]
  local call, values = frame.call, frame.values
  if call == "pcall" or call == "xpcall" then
    local inner = trampoline(frames, index + 1)
    return function()
      return (call == "pcall" and pcall or sandbox.xpcall)(inner, values[1])
    end
  end
  local callee = call == "yield" and coroutine.yield or pauses[call] or frame.closure
  local skipped = call and 0 or frame.site.live - frame.prototype.params
  local arguments = skipped > 0 and table.move(values, skipped + 1, frame.count, 1, {}) or values
  return function()
    return callee(table.unpack(arguments, 1, frame.count - skipped))
  end
end

---@param thread thread
---@param frame kernel.SavedFrame
local function set_registers(thread, frame)
  for register = 1, frame.site.live do
    debug.setlocal(thread, 0, register, frame.values[register])
  end
end

---Lua shares a local with closures only once it has made one, so let it.
---@param thread thread
---@param frame kernel.SavedFrame
local function open_variables(thread, frame)
  for register, variable in native.pairs(frame.variables) do
    local capture = frame.site.captures[register]
    step(thread, capture.at)
    local _, closure = debug.getlocal(thread, 0, frame.prototype.code[capture.at].a + 1)
    variable.closure, variable.upvalue = closure, capture.upvalue
  end
end

---@param thread thread
---@param frame kernel.SavedFrame
local function mark_for_closing(thread, frame)
  for _, closer in ipairs(frame.site.closers) do
    if frame.values[closer.register] then
      local is_loop = frame.prototype.code[closer.at].op == "TFORPREP" -- which calls its iterator
      if is_loop then debug.setlocal(thread, 0, closer.register - 3, nothing) end
      step(thread, closer.at)
      set_registers(thread, frame)
    end
  end
end

---@param thread thread
---@return integer
local function depth(thread)
  local count = 0
  while native.coroutines.frame(thread, count) do
    count = count + 1
  end
  return count
end

---@param thread thread paused in the frame's function
---@param frame kernel.SavedFrame
---@param call_next function
local function restore_frame(thread, frame, call_next)
  local site = frame.site
  if frame.variables then open_variables(thread, frame) end
  set_registers(thread, frame)
  mark_for_closing(thread, frame)
  -- Its tail call was to C, or the frame would have been gone.
  debug.setlocal(
    thread,
    0,
    site.callee,
    site.op == "TAILCALL" and native.guard.wrap("", call_next) or call_next
  )
  local below = site.op == "TFORCALL" and depth(thread)
  step(thread, site.at)
  if below then
    debug.setlocal(thread, depth(thread) - below, site.callee, frame.values[site.callee])
  end
end

local first_trampoline ---@type function

local function start()
  return first_trampoline()
end

---@return thread # to be given to `enter`
function rebuild.create_thread()
  return coroutine.create(start)
end

---@param thread thread
---@param frames kernel.SavedFrame[] from the outermost
function rebuild.enter(thread, frames)
  first_trampoline = trampoline(frames, 1)
  step(thread)
  first_trampoline = nothing
  for index, frame in ipairs(frames) do
    if not frame.call then restore_frame(thread, frame, trampoline(frames, index + 1)) end
  end
end

local SOURCE = debug.getinfo(1, "S").source

---Whether a function on a stack is only there because `enter` made that stack.
---@param f function
---@return boolean
function rebuild.is_trampoline(f)
  return debug.getinfo(f, "S").source == SOURCE
end

return rebuild
