-- What `aggro check` has found, and printing it in the form that editors jump to.
local mods = require "kernel.mods.mods"
local places = require "kernel.base.places"
local problems = require "kernel.base.problems"
local terminal = require "kernel.base.terminal"

---@class kernel.Finding
---@field file string mounted, or on the host
---@field line integer
---@field message string
---@field warning? boolean

local findings = {
  checked = {}, ---@type table<string, kernel.Mod> the mods that were asked about, by name
}

local list = {} ---@type kernel.Finding[]
local by_text = {} ---@type table<string, kernel.Finding> by its file, line and message
local said = {} ---@type table<string, table<string, true>> the files, by the message

---One letter added, lost or changed, or two swapped, in any letter case.
---@param a string
---@param b string
---@return boolean
function findings.one_apart(a, b)
  if math.abs(#a - #b) > 1 then return false end
  a, b = a:lower(), b:lower()
  local at = 1
  while at <= #a and a:byte(at) == b:byte(at) do
    at = at + 1
  end
  a, b = a:sub(at), b:sub(at)
  local swapped = a:sub(1, 2) == b:sub(1, 2):reverse() and a:sub(3) == b:sub(3)
  return swapped or a:sub(2) == b or a == b:sub(2) or a:sub(2) == b:sub(2)
end

---@param place kernel.Place
---@return kernel.Mod? # if the place is in one that is being checked
function findings.owner(place)
  return findings.checked[place.file:match("^[^/]*")]
end

---@param place kernel.Place
---@param message string
---@param warning? boolean
function findings.add(place, message, warning)
  local file, line = place.file, math.max(place.line or 1, 1)
  local text = ("%s:%d: %s"):format(file, line, message)
  if by_text[text] then
    by_text[text].warning = by_text[text].warning and warning
    return
  end
  by_text[text] = { file = file, line = line, message = message, warning = warning }
  said[message] = said[message] or {}
  said[message][file] = true
  table.insert(list, by_text[text])
end

---@param problem kernel.Problem
---@return kernel.Place?
---@return string message
function findings.of_problem(problem)
  local message = problems.summary(problem)
  if problem.file then return places.at(problem.file, problem.line), message end
  if not problem.subject then return nil, message end
  message = message:sub(#problem.subject + 1)
  -- A sentence that began with the file's name needs a subject.
  return places.at(problem.subject), message:match("^: (.*)") or ("it" .. message)
end

---@param file? string any, if nil
---@param message? string
---@return boolean
function findings.has(file, message)
  return said[message] ~= nil and (not file or said[message][file] == true)
end

---Takes an error of the runtime's, unless the same has been found at a more exact line.
---@param problem kernel.Problem
---@param fallback string its file, if it names none
function findings.add_raised(problem, fallback)
  local place, message = findings.of_problem(problems.about(problem, fallback))
  if not findings.has(place and place.file, message) then
    findings.add(place or places.at(fallback), message)
  end
end

---@param path string
---@return string
function findings.shown(path)
  local name, rest = path:match("^([^/]+)(/.*)")
  return terminal.relative(mods.named[name] and mods.named[name].folder .. rest or path)
end

---@return boolean # whether there was no error
function findings.print()
  table.sort(list, function(a, b)
    if a.file ~= b.file then return a.file < b.file end
    return a.line < b.line or a.line == b.line and a.message < b.message
  end)
  local good = true
  for _, finding in ipairs(list) do
    local severity, message = finding.warning and "warning: " or "", finding.message:gsub("\n", " ")
    terminal.print("%s:%d: %s%s", findings.shown(finding.file), finding.line, severity, message)
    good = good and finding.warning == true
  end
  return good
end

return findings
