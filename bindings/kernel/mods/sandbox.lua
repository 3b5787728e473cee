-- The globals that a mod gets: Lua's own, less whatever reaches outside the game or differs from
-- run to run.
local hints = require "kernel.base.hints"
local native = require "kernel.native"
local places = require "kernel.base.places"
local plain = require "kernel.base.plain"
local problems = require "kernel.base.problems"
local script_files = require "kernel.base.script_files"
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
local LONGEST_SOURCE = 16 * 1024 * 1024

rawset(string, "rep", stdlib.rep)
local STRING = plain.shallow(string)
STRING.dump = nil
getmetatable("").__index, getmetatable("").__metatable = STRING, "string"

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
    if #text > LONGEST_SOURCE then return nil, "the text is longer than 16 MB" end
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

-- A reload runs every file again, and most have not changed.
local compiled = {} ---@type table<string, { text: string, code: string }>

---@param text string
---@param shown string its name in errors
---@param env table
---@param owner? integer the mod whose memory it uses
---@return function
function sandbox.compile(text, shown, env, owner)
  if text:sub(1, 1) == "\27" then
    validate.fail("%s is compiled Lua; only source text is loaded", shown)
  end
  if #text > LONGEST_SOURCE then validate.fail("%s is longer than 16 MB", shown) end
  local source, name = text:sub(1, 2) == "#!" and "--" .. text or text, "@" .. shown
  local outer = native.guard.set_owner(owner or 0)
  local known = compiled[shown] and compiled[shown].text == text and compiled[shown].code
  local chunk, problem = load(known or source, name, known and "b" or "t", env)
  native.guard.set_owner(outer)
  if chunk and not known then
    local line, number = native.decimal_comma(source)
    if line then
      local comma =
        problems.at(places.at(shown, line), hints.comma(number) .. "; for a list, add a space")
      problems.raise(script_files.quote(comma, shown, text))
    end
    compiled[shown] = { text = text, code = string.dump(chunk) }
  end
  if chunk then return chunk end
  local refusal = problems.of(problem)
  refusal.file = shown -- Lua shortens a long name, and some of its refusals have none
  problems.raise(script_files.quote(refusal, shown, text))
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
  env._G, env.load = env, loader_for(env)
  env.print = function(...)
    native.log(sandbox.printed(...))
  end
  env.table.sort = stdlib.sort
  env.coroutine.resume, env.coroutine.wrap, env.coroutine.close =
    native.guard.resume_coroutine, watched_wrap, native.guard.close_coroutine
  env.math.random = mod.random
  env.math.randomseed = native.guard.wrap_for_play("math.randomseed", function(seed)
    if seed ~= nil then native.stream_state(mod.stream, native.hash(0, seed)) end
  end)
  make_strict(env)
  return env
end

return sandbox
