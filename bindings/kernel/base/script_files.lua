-- The text of every script that has run, for errors and the inspector to point into.
local hints = require "kernel.base.hints"
local native = require "kernel.native"
local places = require "kernel.base.places"
local plain = require "kernel.base.plain"
local problems = require "kernel.base.problems"

local script_files = {
  by_path = {}, ---@type table<string, kernel.Module> the newest of each
}

local LONGEST_LINE = 160

---@return fun() restore goes back to the files as they are now
function script_files.remember()
  local before = plain.shallow(script_files.by_path)
  return function()
    script_files.by_path = before
  end
end

---Calls `visit` with each line of a file from `first` on, but comments, until it gives true.
---@param path string
---@param first integer
---@param visit fun(line: string, number: integer): any
---@return integer? number
function script_files.search(path, first, visit)
  local file, number = script_files.by_path[path], 0
  for line in (file and file.text or ""):gmatch("[^\n]*") do
    number = number + 1
    if number >= first and not line:find("^%s*%-%-") and visit(line, number) then return number end
  end
end

---@param f function
---@param word string
---@return kernel.Place # the first line of the function that has it in quotes, or else its first line
function script_files.place_of_word(f, word)
  local start, last = places.of_function(f), debug.getinfo(f, "S").lastlinedefined
  local found = script_files.search(start.file, start.line or 1, function(line, number)
    return number > last
      or line:find('"' .. word .. '"', 1, true)
      or line:find("'" .. word .. "'", 1, true)
  end)
  return found and found <= last and places.at(start.file, found) or start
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

---@param name string as a problem has it; in its own messages, Lua shortens a long one from the front
---@param path string
---@return boolean
local function is_named(name, path)
  return name == path or name:sub(1, 3) == "..." and path:sub(3 - #name) == name:sub(4)
end

---Gives a problem the source of its line, and a hint, if it is in this file.
---@param problem kernel.Problem
---@param path string
---@param text string
---@param scope? kernel.Scope for the hint
---@return kernel.Problem problem
function script_files.quote(problem, path, text, scope)
  if problem.excerpt or not problem.line or not is_named(problem.file, path) then return problem end
  problem.file = path
  local line = line_of(text, problem.line)
  if not line or line == "" then return problem end
  problem.hint = hints.find(problems.summary(problem), line, scope or {})
  problem.excerpt = line
  return problem
end

---@param name string
---@return kernel.Module?
local function find(name)
  if script_files.by_path[name] then return script_files.by_path[name] end
  for path, file in native.pairs(script_files.by_path) do
    if is_named(name, path) then return file end
  end
end

---The same, for any file that has run.
---@param problem kernel.Problem
---@param actor? aggro.Actor
---@return kernel.Problem problem
function script_files.explain(problem, actor)
  local file = problem.line and find(problem.file)
  if not file then return problem end
  local scope = { actor = actor, file = file, files = script_files.by_path }
  return script_files.quote(problem, file.path, file.text, scope)
end

return script_files
