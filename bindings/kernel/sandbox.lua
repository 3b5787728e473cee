-- The globals that a mod gets: Lua's own, less whatever reaches outside the game or differs from
-- run to run.
local check = require "kernel.check"
local native = require "kernel.native"
local plain = require "kernel.plain"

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
  "rawget",
  "rawlen",
  "rawset",
  "select",
  "tonumber",
  "type",
  "_VERSION",
}
local LONGEST_MOVE = 100000000

getmetatable("").__metatable = "string"

-- Both of these could spin in C, where the watchdog cannot stop them.
local rep, move = string.rep, table.move
rawset(
  string,
  "rep",
  native.wrap("string.rep", function(text, count, separator)
    if text == "" and (separator or "") == "" then return "" end
    return rep(text, count, separator)
  end)
)

local bounded_move = native.wrap("table.move", function(from, first, last, ...)
  if type(first) == "number" and type(last) == "number" and last + 0.0 - first > LONGEST_MOVE then
    check.fail("table.move: more than %d items", LONGEST_MOVE)
  end
  return move(from, first, last, ...)
end)

---@param a any
---@param b any
---@return boolean
local function less(a, b)
  return a < b
end

---@param list any[]
---@param spare any[]
---@param first integer
---@param last integer
---@param before fun(a: any, b: any): boolean
local function merge_sort(list, spare, first, last, before)
  if first >= last then return end
  local middle = math.floor((first + last) / 2)
  merge_sort(list, spare, first, middle, before)
  merge_sort(list, spare, middle + 1, last, before)
  if not before(list[middle + 1], list[middle]) then return end
  move(list, first, middle, first, spare)
  local left, right = first, middle + 1
  for to = first, last do
    if left > middle then return end
    if right <= last and before(list[right], spare[left]) then
      list[to], right = list[right], right + 1
    else
      list[to], left = spare[left], left + 1
    end
  end
end

-- It sorts a copy, so an error in `before` loses no item.
local stable_sort = native.wrap("table.sort", function(list, before)
  check.argument("table.sort", 1, "list", list, "table")
  check.optional("table.sort", 2, "comp", before, "function")
  local count = #list
  local sorted = bounded_move(list, 1, count, 1, {})
  merge_sort(sorted, {}, 1, count, before or less)
  move(sorted, 1, count, 1, list)
end)

local guarded_setmetatable = native.wrap("setmetatable", function(target, meta)
  if type(meta) == "table" and (rawget(meta, "__gc") ~= nil or rawget(meta, "__mode") ~= nil) then
    check.fail(
      "setmetatable: there is no __gc or __mode here; when they act differs from run to run"
    )
  end
  return setmetatable(target, meta)
end)

-- Hooks are off inside the handler of an error that a hook raised.
local guarded_xpcall = native.wrap("xpcall", function(body, handler, ...)
  check.argument("xpcall", 2, "msgh", handler, "function")
  return xpcall(body, function(problem)
    return native.stopping() and problem or handler(problem)
  end, ...)
end)

---@param ok boolean
---@return any ...
local function results_or_error(ok, ...)
  if ok then return ... end
  error((...), 0)
end

local watched_wrap = native.wrap("coroutine.wrap", function(body)
  check.argument("coroutine.wrap", 1, "f", body, "function")
  local thread = coroutine.create(body)
  return function(...)
    return results_or_error(native.resume(thread, ...))
  end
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
  return native.wrap("load", function(text, name, _, own_env)
    check.argument("load", 1, "chunk", text, "string")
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
  setmetatable(env, {
    __metatable = "globals",
    __index = function(_, name)
      if not declared[name] then check.fail("there is no global %s", check.unknown(name, env)) end
    end,
    __newindex = function(_, name, value)
      declared[name] = true
      rawset(env, name, value)
    end,
  })
end

---@param mod kernel.Mod
---@return table
function sandbox.create(mod)
  local env = {
    vec3 = native.vec3,
    pairs = native.pairs,
    next = native.next,
    tostring = native.tostring,
    setmetatable = guarded_setmetatable,
    xpcall = guarded_xpcall,
    string = plain.shallow(string),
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
  env.string.dump = nil
  env.table.sort, env.table.move = stable_sort, bounded_move
  env.coroutine.resume, env.coroutine.wrap, env.coroutine.close =
    native.resume, watched_wrap, native.close
  env.math.random = mod.random
  env.math.randomseed = native.wrap("math.randomseed", function(seed)
    if seed ~= nil then native.stream_state(mod.stream, native.hash(0, seed)) end
  end, true)
  make_strict(env)
  return env
end

return sandbox
