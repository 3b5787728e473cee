-- Errors as tables, with their file and line as fields. They become text only to be shown, or to be
-- raised, since a mod's `pcall` may catch them.
local native = require "kernel.native"
local plain = require "kernel.base.plain"

---@class kernel.Problem
---@field text string
---@field file? string
---@field line? integer
---@field subject? string a file with whose name `text` starts, for want of a line
---@field hint? string such as ' (did you mean "prey"?)'
---@field excerpt? string the source of its line
---@field context? string what was running
---@field callers? { file: string, line: integer }[] the mods' calls that led there

local problems = {}

local LONGEST_TEXT = 4000

-- The last one raised, so that whoever catches its text gets its fields back.
local raised = {} ---@type { message?: string, problem?: kernel.Problem }

---@param place? kernel.Place
---@param text string
---@return kernel.Problem
function problems.at(place, text)
  return { file = place and place.file, line = place and place.line, text = text }
end

---@param problem kernel.Problem
---@return string # the first line of its text, and any hint
function problems.summary(problem)
  return problem.text:match("[^\n]*") .. (problem.hint or "")
end

---@param problem kernel.Problem
---@return string # the first line of its message
function problems.headline(problem)
  local summary = problems.summary(problem)
  if problem.line then return ("%s:%d: "):format(problem.file, problem.line) .. summary end
  return problem.file and problem.file .. ": " .. summary or summary
end

---@param problem kernel.Problem
---@return string message
function problems.format(problem)
  local lines = { problems.headline(problem) }
  if problem.excerpt then table.insert(lines, "  " .. problem.line .. " | " .. problem.excerpt) end
  if problem.context then table.insert(lines, "  in " .. problem.context) end
  lines[#lines + 1] = problem.text:match("\n(.*)")
  for _, caller in ipairs(problem.callers or {}) do
    table.insert(lines, ("  called from %s:%d"):format(caller.file, caller.line))
  end
  return table.concat(lines, "\n")
end

---@param problem kernel.Problem
---@return any ... never
function problems.raise(problem)
  raised = { message = problems.format(problem), problem = problem }
  error(raised.message, 0)
end

---The only place where a file and a line are read out of text. It is for text that comes with no
---stack to ask: from Lua's compiler, from a reader of files in C, from a recording or a duel's
---results, or caught by a mod and raised again.
---@param message string
---@return kernel.Problem
local function split(message)
  local file, line, rest = message:sub(1, LONGEST_TEXT):match("^([^\n]-):([1-9]%d*): ()")
  if not file or #line > 9 then return { text = message } end
  return { file = file, line = math.tointeger(line), text = message:sub(rest) }
end

---@param failure any as `pcall` or one of `native.guard` gave it, or else a problem
---@return kernel.Problem # a new one
function problems.of(failure)
  if type(failure) ~= "table" then
    local message = native.tostring(failure)
    return message == raised.message and plain.shallow(raised.problem) or split(message)
  end
  local problem = plain.shallow(failure)
  local message = problem.raised_as -- only the message handler sets it
  problem.raised_as = nil
  local earlier = message
    and (message == raised.message or message == problem.text)
    and problems.of(message)
  if not earlier or problem.file and not earlier.file then return problem end
  if not (earlier.callers and earlier.callers[1]) then earlier.callers = problem.callers end
  return earlier
end

---As `pcall`, with one result.
---@param f function
---@return boolean ok
---@return any # its result, or a kernel.Problem
function problems.try(f, ...)
  local ok, result = xpcall(f, native.guard.describe, ...)
  if ok then return true, result end
  return false, problems.of(result)
end

---Notes that a problem with no place is about this file, if its text starts with that name.
---@param problem kernel.Problem
---@param file string
---@return kernel.Problem problem
function problems.about(problem, file)
  local starts = problem.text:sub(1, #file) == file and problem.text:find("^[: ]", #file + 1)
  if starts and not problem.file then problem.subject = file end
  return problem
end

return problems
