-- Errors in mods: each is written out once, counted, and stays on the screen until a reload succeeds.
local external = require "kernel.external.external"
local native = require "kernel.native"
local places = require "kernel.base.places"
local problems = require "kernel.base.problems"
local script_files = require "kernel.base.script_files"

---@class kernel.LoggedError: kernel.Problem
---@field message string all of it, as it was written out
---@field count integer how often it has happened

local MOST_ERRORS = 1000
local LONGEST_TEXT = 4000

local error_log = {
  errors = {}, ---@type kernel.LoggedError[] all so far
  shown = {}, ---@type kernel.LoggedError[] those since the last reload
  refused = nil, ---@type string? why the last reload was
  quiet = false, -- whoever sets it shows the errors
  stopped = {}, ---@type table<function, true> handlers that exceeded a limit, and are disabled
}

local known = {} ---@type table<string, kernel.LoggedError> those shown, by their identity
local outer = {} ---@type { known: table, shown: table }[] what each `begin` has set aside
local error_hooks, stop_hooks = {}, {}

---@param hook fun(problem: kernel.Problem, actor: aggro.Actor?, again: boolean) hears repeats too
function error_log.on_error(hook)
  table.insert(error_hooks, hook)
end

---@param hook fun() is called when the handler that was last called has exceeded a limit
function error_log.on_stop(hook)
  table.insert(stop_hooks, hook)
end

-- Ids, ticks and other numbers in a text change while the fault stays the same.
---@param problem kernel.Problem
---@return string
local function identity(problem)
  local words = problem.text:match("[^\n]*"):gsub("[%d.-]+", "")
  return (problem.file or "") .. "\0" .. (problem.line or "") .. "\0" .. words
end

---@param failure any as for `problems.of`
---@param context? string what was running
---@param actor? aggro.Actor
function error_log.error(failure, context, actor)
  local problem = problems.of(failure) --[[@as kernel.LoggedError]]
  problem.text = problem.text:sub(1, LONGEST_TEXT)
  local key = identity(problem)
  for _, hook in ipairs(error_hooks) do
    hook(problem, actor, known[key] ~= nil)
  end
  if known[key] then
    known[key].count = known[key].count + 1
    return
  end
  if #error_log.shown >= MOST_ERRORS then return end
  problem.context = context
  problem.message = problems.format(script_files.explain(problem, actor))
  problem.count = 1
  known[key] = problem
  if #error_log.errors < MOST_ERRORS then table.insert(error_log.errors, problem) end
  table.insert(error_log.shown, problem)
  if not error_log.quiet then native.log(problem.message) end
  if #error_log.shown == MOST_ERRORS then
    native.log(("That is %d errors; no more are shown until a reload."):format(MOST_ERRORS))
  end
end

---@param handler function
local function disable(handler)
  error_log.stopped[handler] = true
  external.note_stop()
  for _, hook in ipairs(stop_hooks) do
    hook()
  end
end

---Takes the failure that `native.guard.call` or `native.guard.run` gave.
---@param handler any
---@param failure any
---@param stopped boolean
---@param context string
---@param actor? aggro.Actor
function error_log.failure(handler, failure, stopped, context, actor)
  local problem = problems.of(failure)
  -- An endless recursion takes a tenth of a second to fail, which is too long to try each tick.
  local overflowed = problem.text:sub(1, LONGEST_TEXT):find("^[^\n]*stack overflow")
  if (stopped or overflowed) and type(handler) == "function" then
    disable(handler)
    if problem.text == "not enough memory" then
      problem.text = problem.text .. "; a mod may hold 512 MB"
    end
    if not problem.line then problem = problems.at(places.of_function(handler), problem.text) end
    context = context .. ", which is disabled until the next reload"
  end
  error_log.error(problem, context, actor)
end

---@param errors { message: string }[]
---@return string[]
function error_log.messages(errors)
  local messages = {}
  for i, logged in ipairs(errors) do
    messages[i] = logged.message
  end
  return messages
end

---Shows why a reload was refused. It is not one of `errors`: no running script failed.
---@param message string
function error_log.refusal(message)
  error_log.refused = message
  native.log(message .. "\n  The reload was refused; the old code plays on.")
end

---Takes off the screen the errors that name a file which has since been read without one.
---@param path string
function error_log.withdraw(path)
  for i = #error_log.shown, 1, -1 do
    if error_log.shown[i].message:find(path, 1, true) then
      local withdrawn = table.remove(error_log.shown, i)
      for key, same in next, known do
        if same == withdrawn then known[key] = nil end
      end
    end
  end
end

---@param shown kernel.LoggedError[]
local function write_counts(shown)
  if error_log.quiet then return end
  for _, problem in ipairs(shown) do
    local name = problem.line and ("at line %d of %s"):format(problem.line, problem.file)
      or ('"%s..."'):format(problems.headline(problem):sub(1, 24))
    if problem.count > 1 then
      native.log(("The error %s happened %d times."):format(name, problem.count))
    end
  end
end

---Writes how often each error has happened, if more than once.
function error_log.write_counts()
  write_counts(error_log.shown)
end

---Sets the errors aside, so that each is news again. `commit` or `rollback` must follow.
function error_log.begin()
  table.insert(outer, { known = known, shown = error_log.shown })
  known = {}
  error_log.shown = {}
end

---Lets go of the errors that were set aside, and enables every handler again.
function error_log.commit()
  write_counts(table.remove(outer).shown)
  error_log.refused = nil
  for handler in next, error_log.stopped do
    error_log.stopped[handler] = nil
  end
end

---Puts back the errors that were set aside, in place of any since.
function error_log.rollback()
  local earlier = table.remove(outer)
  known = earlier.known
  error_log.shown = earlier.shown
end

---Forgets every error so far.
function error_log.clear()
  error_log.begin()
  error_log.commit()
  error_log.errors = {}
end

return error_log
