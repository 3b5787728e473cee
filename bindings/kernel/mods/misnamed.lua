-- Finds files that were meant to run as scripts, and that their names keep from running.
local error_log = require "kernel.base.error_log"
local external = require "kernel.external.external"
local native = require "kernel.native"

local misnamed = {}

-- What editors add to a name. Other endings after ".lua" are backups, or put a script aside.
local DOCUMENTS = { txt = true, text = true, rtf = true, doc = true, docx = true, odt = true }
-- The folders whose files run without being required, and whether those of their folders do.
local RUN = { { "/scripts" }, { "/scripts/enemies", true }, { "/scripts/view", true } }
local ALL = { { "/scripts", true }, { "/assets/levels", true }, { "/tests", true } }
local DEEPEST = 16

---@param path string which does not end in ".lua"
---@return string? # the name that it should have
local function meant_name(path)
  local name = path:match("[^/]*$")
  local script, ending = name:lower():match("^(.*%.lua)%.(%w+)$")
  if script then return DOCUMENTS[ending] and name:sub(1, #script) or nil end
  if not path:find("^[^/]*/scripts/") or name:lower():find("%.lua[^%w ]") then return nil end
  local text = external.read(path) or ""
  local is_script = text:find("aggro.", 1, true) and load(text, "", "t")
  return is_script and name:gsub("%.[^.]*$", "") .. ".lua" or nil
end

---@param path string
local function judge(path)
  local meant = meant_name(path)
  if not meant then return end
  local problem = "this file does not run, since its name does not end in .lua"
  if external.kind(path:match("^.*/") .. meant) then
    native.log(("warning: %s: %s; %s runs in its place"):format(path, problem, meant))
  else
    error_log.error({ file = path, line = 1, text = problem .. "; rename it to " .. meant })
  end
end

---@param folder string
---@param depth integer of the folders in it to search too
local function search(folder, depth)
  local names = external.list(folder)
  if not names[1] and external.kind(folder) == "file" then
    local text = "this must be a folder; links inside a mod are not followed"
    error_log.error({ file = folder, line = 1, text = text })
  end
  for _, name in ipairs(names) do
    local path = folder .. "/" .. name
    local kind = not name:lower():find("%.lua$") and external.kind(path)
    if kind == "file" then judge(path) end
    if kind == "folder" and depth > 0 then search(path, depth - 1) end
  end
end

---@param mod kernel.Mod
---@param thorough? boolean among its modules, levels and specs too
function misnamed.report(mod, thorough)
  for _, place in ipairs(thorough and ALL or RUN) do
    search(mod.name .. place[1], place[2] and DEEPEST or 0)
  end
end

return misnamed
