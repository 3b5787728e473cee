-- What a driving script has beyond the sandbox. A recording holds what each such call gave, and a
-- replay gives it again without making the call, so replaying a script touches nothing.
local native = require "kernel.native"
local plain = require "kernel.base.plain"
local tape_values = require "kernel.replay.values"
local validate = require "kernel.base.validate"

local driver_io = {}

local tape = native.tape
local FILE_METHODS = { "read", "write", "lines", "seek", "flush", "setvbuf", "close" }
local real = native.weak("k") ---@type table<table, any> by each file's stand-in
local stand_in ---@type fun(kind: string, thing?: any): any

---@param value any
---@return string?
local function kind_of(value)
  return io.type(value) and "file" or type(value) == "function" and "function" or nil
end

---@param f? function absent in a replay
---@return table # as `pcall` would give, packed
local function perform(f, ...)
  local arguments = table.pack(...)
  for i = 1, arguments.n do
    arguments[i] = real[arguments[i] or false] or arguments[i]
  end
  local results = table.pack(pcall(f --[[@as function]], table.unpack(arguments, 1, arguments.n)))
  tape.outside(tape_values.pack(results, kind_of))
  for i = 2, results.n do
    local kind = kind_of(results[i])
    if kind then results[i] = stand_in(kind, results[i]) end
  end
  return results
end

---@param f? function
---@return function
local function recorded(f)
  return native.wrap("io", function(...)
    local results
    if tape.recalling() then
      results = tape_values.unpack(tape.outside() or tape.give_up(), stand_in)
    else
      results = perform(f, ...)
    end
    if not results[1] then error(results[2], 0) end
    return table.unpack(results, 2, results.n)
  end)
end

local File = { __index = {}, __metatable = "file" }
for _, name in ipairs(FILE_METHODS) do
  File.__index[name] = recorded(io.stdout[name])
end
File.__close = recorded(function(file)
  if io.type(file) == "file" then file:close() end
end)

function stand_in(kind, thing)
  if kind == "function" then return recorded(thing) end
  local file = setmetatable({}, File)
  real[file] = thing
  return file
end

---@param library table
---@return table
local function recorded_library(library)
  local copy = {}
  for name, member in next, library do
    copy[name] = stand_in(kind_of(member) --[[@as string]], member)
  end
  return copy
end

---@param path string
---@return true?
---@return string? reason
function driver_io.save(path)
  local free, problem = native.sim.may_save(path)
  if not free then return nil, problem end
  return require("kernel.save.saves").write(path)
end

---Brings in the parts of `aggro.sim` that reach outside.
function driver_io.record()
  for _, name in ipairs({ "clock", "screenshot" }) do
    native.sim[name] = recorded(native.sim[name])
  end
  driver_io.save = recorded(driver_io.save)
  local save_file = require "kernel.save.file"
  save_file.read = recorded(save_file.read)
  local tick = native.sim.tick
  function native.sim.tick()
    tick()
    if tape.over() then tape.give_up() end
  end
end

---@param status? boolean|integer
---@param close? boolean
local function exit(status, close)
  if tape and tape.recalling() then tape.give_up(true) end
  if type(status) == "boolean" then status = status and 0 or 1 end
  os.exit(native.sim.finish(status or 0), close)
end

---@param env table
function driver_io.give(env)
  env.io, env.os, env.collectgarbage = io, plain.shallow(os), collectgarbage
  env.os.exit = exit
  env.debug = { traceback = debug.traceback, getinfo = debug.getinfo }
  env.loadfile = function(file)
    local path, problem = native.files.absolute(file)
    local text
    if path then
      text, problem = native.files.read(path)
    end
    if not text then return nil, problem end
    return load(text:gsub("^#", "--"), "@" .. file, "t", env)
  end
  env.dofile = function(file)
    return validate.must(env.loadfile(file))()
  end
  if not tape then return end
  env.io, env.os = recorded_library(io), recorded_library(os)
  env.collectgarbage = recorded(collectgarbage)
  if tape.recalling() then
    env.print = function() end
    env.debug.getinfo = function(subject, what) -- but no function of the kernel's
      local info = debug.getinfo(math.type(subject) and subject + 1 or subject, what)
      if info then info.func = nil end
      return info
    end
  end
  env.os.exit = exit
end

return driver_io
