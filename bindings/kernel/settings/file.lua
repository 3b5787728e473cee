-- The user's settings on disk. Each line stays as it was written until its own key is changed, so
-- comments, the keys of absent mods, and edits made while the game runs are kept.
local external = require "kernel.external.external"
local native = require "kernel.native"
local settings_text = require "kernel.settings.text"

local VERSION = 1
local LARGEST = 4 * 1024 * 1024

---@class kernel.SettingsFile
---@field path? string nil if it is not to be written
---@field lines { text: string, key?: string, comment?: string }[]
---@field values table<string, kernel.Setting>
---@field unsaved table<string, true> the keys that have been set since it was written
---@field warned? boolean

local settings_file = {}

---@param path? string
---@return kernel.SettingsFile
local function create(path)
  return { path = path, lines = {}, values = {}, unsaved = {} }
end

---@param file kernel.SettingsFile
---@param key string
---@param value? kernel.Setting nil takes the key out
function settings_file.set(file, key, value)
  local place, comment = #file.lines + 1, ""
  for i = #file.lines, 1, -1 do
    if file.lines[i].key == key then
      place, comment = i, table.remove(file.lines, i).comment
    end
  end
  file.values[key] = value
  file.unsaved[key] = true
  if value == nil then return end
  local text = settings_text.write(key, value) .. comment
  table.insert(file.lines, place, { key = key, text = text, comment = comment })
end

---@param file kernel.SettingsFile an empty one, to be filled from its path
---@param keep_faults? boolean a line that makes no sense is kept, and is no problem
---@return string? problem
local function read(file, keep_faults)
  if not external.kind(file.path) then return nil end
  local text, problem = external.read(file.path)
  if not text then return problem end
  if #text > LARGEST then return "it is too large" end
  local number = 0
  for line in text:gsub("\n$", ""):gmatch("[^\n]*") do
    local key, value, comment = settings_text.read(line)
    number = number + 1
    if key then file.values[key] = value end
    if key or keep_faults or settings_text.blank(line) then
      table.insert(file.lines, { key = key, text = line, comment = comment })
    else
      problem = problem or ("line %d is not of the form key = value"):format(number)
    end
  end
  local version = file.values.version
  if version == nil or version == VERSION then return problem end
  file.lines = {}
  file.values = {}
  local newer = type(version) == "number" and version > VERSION
  return newer and "it is from a newer Aggro" or "its version is not one that Aggro has written"
end

---@param file kernel.SettingsFile
---@return string? problem
local function write(file)
  local lines = { not file.values.version and settings_text.write("version", VERSION) or nil }
  for _, line in ipairs(file.lines) do
    table.insert(lines, line.text)
  end
  return (select(2, native.files.write(file.path, table.concat(lines, "\n") .. "\n")))
end

---A failure is told once, and the game goes on with the settings in memory.
---@param file kernel.SettingsFile
---@param problem? string
local function warn(file, problem)
  if not problem or file.warned then return end
  file.warned = true
  native.log(("aggro: %s; changes to the settings will last only for this run"):format(problem))
end

---Puts the keys that have been set into the file as it now is on disk.
---@param file kernel.SettingsFile
function settings_file.save(file)
  if not file.path then return end
  local current = create(file.path)
  local problem = read(current, true)
  if problem then return warn(file, ("%s is left alone: %s"):format(file.path, problem)) end
  for key in native.pairs(file.unsaved) do
    settings_file.set(current, key, file.values[key])
  end
  problem = write(current)
  if not problem then file.unsaved = {} end
  warn(file, problem)
end

---@param file kernel.SettingsFile
---@param path string
---@param problem string
local function set_aside(file, path, problem)
  local number = 1
  while external.kind(("%s.kept-%d"):format(path, number)) do
    number = number + 1
  end
  local aside = ("%s.kept-%d"):format(path, number)
  local moved = native.files.rename(path, aside)
  local outcome = moved and "It is kept as " .. aside or "It is left alone, and nothing is saved"
  native.log(("aggro: %s cannot all be used: %s. %s."):format(path, problem, outcome))
  file.path = moved and path or nil
  if moved then warn(file, write(file)) end
end

---@param path? string
---@return kernel.SettingsFile
function settings_file.open(path)
  local file = create(path)
  if not path then return file end
  local problem = read(file)
  -- It is the file behind a symbolic link that is set aside.
  if problem then set_aside(file, external.absolute(path) or path, problem) end
  return file
end

return settings_file
