-- Errors in mods: each is written out once, counted, and stays on the screen until a reload succeeds.
local external = require "kernel.external.external"
local hints = require "kernel.base.hints"
local native = require "kernel.native"

local MOST_ERRORS, LONGEST_MESSAGE, LONGEST_LINE = 1000, 4000, 160

local error_log = {
  errors = {}, ---@type string[] all so far
  shown = {}, ---@type string[] those since the last reload
  counts = {}, ---@type table<string, integer> how often each of those has happened
  quiet = false, -- whoever sets it shows the errors
  stopped = {}, ---@type table<function, true> handlers that ran out of time or memory
  files = nil, ---@type fun(): table<string, kernel.Module> every file that has run
}

local known = {} ---@type table<string, string>

local error_hooks = {} ---@type fun(message: string, actor: aggro.Actor?, again: boolean)[]
local stop_hooks = {} ---@type fun()[]

---@param hook fun(message: string, actor: aggro.Actor?, again: boolean) hears every error, and each repeat
function error_log.on_error(hook)
  table.insert(error_hooks, hook)
end

---@param hook fun() is called when the handler that was last called has exceeded a limit
function error_log.on_stop(hook)
  table.insert(stop_hooks, hook)
end

-- Ids, ticks and other numbers in a message change while the fault stays the same.
---@param message string
---@return string
local function identity(message)
  local first = message:match("[^\n]*")
  local place, text = first:match("^(.-:%d+:)(.*)")
  return (place or "") .. (text or first):gsub("[%d.-]+", "")
end

---@param text string
---@param number integer
---@return string?
local function line_of(text, number)
  local at = 1 ---@type integer?
  for _ = 2, number do
    at = text:find("\n", at, true)
    if not at then return nil end
    at = at + 1
  end
  local line = text:sub(at, at + LONGEST_LINE + 200):match("^[ \t]*([^\n]*)")
  return #line > LONGEST_LINE and line:sub(1, LONGEST_LINE) .. "..." or line
end

---@param message string
---@param addition string
---@return string
local function after_first_line(message, addition)
  local first = message:match("[^\n]*")
  return first .. addition .. message:sub(#first + 1)
end

---@param named string as a message has it; Lua shortens a long name from the front
---@param path string
---@return boolean
local function names(named, path)
  return named == path or named:sub(1, 3) == "..." and path:sub(3 - #named) == named:sub(4)
end

---Puts the line that a message names under it, if that is in this file.
---@param message string
---@param path string
---@param text string
---@param scope? kernel.Scope for a hint
---@return string
function error_log.quote(message, path, text, scope)
  message = message:sub(1, LONGEST_MESSAGE)
  local named, number = message:match("^([^\n]-):(%d+):")
  if not named or not names(named, path) or message:find("\n  %d+ | ") then return message end
  message = path .. message:sub(#named + 1)
  local line = #number < 10 and line_of(text, math.tointeger(number) --[[@as integer]])
  if not line or line == "" then return message end
  local hint = hints.find(message:match("[^\n]*"), line, scope or {})
  return after_first_line(message, ("%s\n  %s | %s"):format(hint, number, line))
end

---The same, for any file that has run.
---@param message string
---@param actor? aggro.Actor
---@return string
function error_log.explain(message, actor)
  local files, named = error_log.files and error_log.files() or {}, message:match("^([^\n]-):%d+:")
  for path, file in native.pairs(named and not files[named] and files or { files[named] }) do
    path = file.path or path
    if names(named, path) then
      return error_log.quote(
        message,
        path,
        file.text,
        { actor = actor, file = file, files = files }
      )
    end
  end
  return message
end

---@param message string
---@param context? string
---@param actor? aggro.Actor
function error_log.error(message, context, actor)
  message = message:sub(1, LONGEST_MESSAGE)
  local key = identity(message)
  for _, hook in ipairs(error_hooks) do
    hook(message, actor, known[key] ~= nil)
  end
  if known[key] then
    error_log.counts[known[key]] = error_log.counts[known[key]] + 1
    return
  end
  if #error_log.shown >= MOST_ERRORS then return end
  if context then message = after_first_line(message, "\n  in " .. context) end
  message = error_log.explain(message, actor)
  known[key], error_log.counts[message] = message, 1
  if #error_log.errors < MOST_ERRORS then table.insert(error_log.errors, message) end
  table.insert(error_log.shown, message)
  if not error_log.quiet then native.log(message) end
  if #error_log.shown == MOST_ERRORS then
    native.log(("That is %d errors; no more are shown until a reload."):format(MOST_ERRORS))
  end
end

---@param handler function
---@return string # "file:line" of its definition
function error_log.place_of(handler)
  local info = debug.getinfo(handler, "S")
  return info.source:gsub("^[@=]", "") .. ":" .. info.linedefined
end

---Takes the failure that `native.guard.call` or `native.guard.run` gave.
---@param handler any
---@param message string
---@param stopped boolean
---@param context string
---@param actor? aggro.Actor
function error_log.failure(handler, message, stopped, context, actor)
  message = message:sub(1, LONGEST_MESSAGE)
  -- An endless recursion takes a tenth of a second to fail, which is too long to try each tick.
  if (stopped or message:find("^[^\n]*stack overflow")) and type(handler) == "function" then
    error_log.stopped[handler] = true
    external.note_stop()
    for _, hook in ipairs(stop_hooks) do
      hook()
    end
    if message == "not enough memory" then message = message .. "; a mod may hold 512 MB" end
    if not message:find(":%d+:") then message = error_log.place_of(handler) .. ": " .. message end
    context = context .. ", which is disabled until the next reload"
  end
  error_log.error(message, context, actor)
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
    if error_log.shown[i]:find(path, 1, true) then
      local message = table.remove(error_log.shown, i)
      for key, same in next, known do
        if same == message then known[key] = nil end
      end
    end
  end
end

---Writes how often each error has happened, if more than once.
function error_log.write_counts()
  for _, message in ipairs(error_log.quiet and {} or error_log.shown) do
    local path, line = message:match("^([^\n]-):(%d+):")
    local place = path and ("at line %s of %s"):format(line, path)
      or ('"%s..."'):format(message:match("[^\n]*"):sub(1, 24))
    if error_log.counts[message] > 1 then
      native.log(("The error %s happened %d times."):format(place, error_log.counts[message]))
    end
  end
end

---Sets the errors aside, so that each is news again.
---@return fun(keep: boolean) settle lets them go, or else puts them back in place of any since
function error_log.set_aside()
  local old_known, shown, counts = known, error_log.shown, error_log.counts
  known, error_log.shown, error_log.counts = {}, {}, {}
  return function(keep)
    local new_known, new_shown, new_counts = known, error_log.shown, error_log.counts
    known, error_log.shown, error_log.counts = old_known, shown, counts
    if not keep then return end
    error_log.write_counts()
    known, error_log.shown, error_log.counts, error_log.refused =
      new_known, new_shown, new_counts, nil
    for handler in next, error_log.stopped do
      error_log.stopped[handler] = nil
    end
  end
end

function error_log.renew()
  error_log.set_aside()(true)
end

return error_log
