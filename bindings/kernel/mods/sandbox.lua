-- The globals that a mod gets: Lua's own, less whatever reaches outside the game or differs from
-- run to run.
local compiler = require "kernel.mods.compiler"
local native = require "kernel.native"
local plain = require "kernel.base.plain"
local stdlib = require "kernel.mods.stdlib"
local validate = require "kernel.base.validate"

local sandbox = {}

-- These read as nil, so that a script can ask whether it has them.
local WITHHELD = {
  "io",
  "os",
  "debug",
  "package",
  "arg",
  "dofile",
  "loadfile",
  "collectgarbage",
  "warn",
  "jit",
  "unpack",
}
local SHARED = {
  "assert",
  "error",
  "getmetatable",
  "ipairs",
  "pcall",
  "rawequal",
  "select",
  "tonumber",
  "type",
  "_VERSION",
}

rawset(string, "rep", stdlib.rep)
local STRING = plain.shallow(string)
STRING.dump = nil
getmetatable("").__index, getmetatable("").__metatable = STRING, "string"

-- Added to a metatable later, neither has any effect: Lua looks for `__gc` only now, and
-- bindings/vm/collector.c has taken the meaning from `__mode`.
local guarded_setmetatable = native.guard.wrap("setmetatable", function(target, meta)
  if type(meta) == "table" and (rawget(meta, "__gc") ~= nil or rawget(meta, "__mode") ~= nil) then
    validate.fail(
      "setmetatable: there is no __gc or __mode here; when they act differs from run to run"
    )
  end
  return setmetatable(target, meta)
end)

---Hooks are off inside the handler of an error that a hook raised.
---@param body function
---@param handler function
---@return any ...
function sandbox.guarded_xpcall(body, handler, ...)
  validate.argument("xpcall", 2, "msgh", handler, "function")
  return xpcall(body, function(problem)
    return native.guard.is_stopping() and problem or handler(problem)
  end, ...)
end
sandbox.xpcall = native.guard.wrap("xpcall", sandbox.guarded_xpcall)

---@param thread thread is closed if it has failed
---@param ok boolean
---@return any ...
local function results_or_error(thread, ok, ...)
  if ok then return ... end
  if coroutine.status(thread) == "dead" then
    local closed, problem = native.guard.close_coroutine(thread)
    if not closed then error(problem, 0) end
  end
  error((...), 0)
end

local wrapped = native.weak("k") ---@type table<function, thread>

---@param thread thread
---@return function
function sandbox.wrap_thread(thread)
  local function resume(...)
    return results_or_error(thread, native.guard.resume_coroutine(thread, ...))
  end
  wrapped[resume] = thread
  return resume
end

---@param f function
---@return thread? # if `coroutine.wrap` gave this function
function sandbox.wrapped_thread(f)
  return wrapped[f]
end

local watched_wrap = native.guard.wrap("coroutine.wrap", function(body)
  validate.argument("coroutine.wrap", 1, "f", body, "function")
  return sandbox.wrap_thread(coroutine.create(body))
end)

---@return string
function sandbox.printed(...)
  local words = table.pack(...)
  for i = 1, words.n do
    words[i] = native.tostring(words[i])
  end
  return table.concat(words, "\t")
end

---@param env table
---@return function
local function loader_for(env)
  return native.guard.wrap("load", function(text, name, _, own_env)
    validate.argument("load", 1, "chunk", text, "string")
    if #text > compiler.LONGEST_SOURCE then return nil, "the text is longer than 16 MB" end
    return load(
      text,
      "=(" .. (type(name) == "string" and name or "load") .. ")",
      "t",
      own_env or env
    )
  end)
end

---Reading a global that was never set is an error.
---@param env table
local function make_strict(env)
  local declared = {}
  for _, name in ipairs(WITHHELD) do
    declared[name] = true
  end
  local meta = { __metatable = "globals" }
  function meta.__index(_, name)
    if not declared[name] then
      validate.fail("there is no global %s", validate.unknown(name, env))
    end
  end
  function meta.__newindex(_, name, value)
    declared[name], meta.has_own = true, true
    rawset(env, name, value)
  end
  setmetatable(env, meta)
end

---@param mod kernel.Mod
---@return table
function sandbox.create(mod)
  local env = {
    vec3 = native.vec3,
    pairs = native.pairs,
    next = native.next,
    rawget = native.read_only.rawget,
    rawlen = native.read_only.rawlen,
    rawset = native.read_only.rawset,
    tostring = native.tostring,
    setmetatable = guarded_setmetatable,
    xpcall = sandbox.xpcall,
    string = plain.shallow(STRING),
    table = plain.shallow(table),
    math = plain.shallow(math),
    utf8 = plain.shallow(utf8),
    coroutine = plain.shallow(coroutine),
  }
  for _, name in ipairs(SHARED) do
    env[name] = _G[name]
  end
  env._G = env
  env.load = loader_for(env)
  env.print = function(...)
    native.log(sandbox.printed(...))
  end
  env.table.sort = stdlib.sort
  env.coroutine.resume = native.guard.resume_coroutine
  env.coroutine.close = native.guard.close_coroutine
  env.coroutine.wrap = watched_wrap
  env.math.random = mod.random
  env.math.randomseed = native.guard.wrap_for_play("math.randomseed", function(seed)
    if seed ~= nil then native.stream_state(mod.stream, native.hash(0, seed)) end
  end)
  make_strict(env)
  return env
end

return sandbox
