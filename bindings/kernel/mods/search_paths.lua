-- The folders in which mods are found without being asked for.
local dependencies = require "kernel.mods.dependencies"
local external = require "kernel.external.external"
local manifest_file = require "kernel.mods.manifest_file"
local mods = require "kernel.mods.mods"
local native = require "kernel.native"

local search_paths = {}

local MOST_MODS = 1000
local TOO_MANY = "%s is left out, since there can be %d installed mods; take some away"

---@return string? # the folder of the mods that the user has installed
function search_paths.user()
  local folder = mods.user_folder("data")
  return folder and folder .. "/mods"
end

---@param folder? string
---@param paths? string[]
---@return string[] # each folder and zip in it
local function list(folder, paths)
  paths = paths or {}
  for _, name in ipairs(folder and external.list(folder) or {}) do
    local path = external.absolute(folder .. "/" .. name)
    if path and (external.kind(path) == "folder" or name:lower():find("%.zip$")) then
      table.insert(paths, path)
    end
  end
  return paths
end

---@param game string the folder of the game being played
---@return string[] # the mods that it was shipped with
function search_paths.shipped(game)
  local home, paths = native.home(), {}
  for _, path in ipairs(game == home.game and list(home.folder .. "/content") or {}) do
    if manifest_file.is_in(path) then table.insert(paths, path) end
  end
  return paths
end

---@param game string
---@param read fun(path: string, refusal?: string): kernel.Candidate? nil for one that it has already
---@return kernel.Candidate[] # the user's and those beside a shipped game, the newest version first
function search_paths.installed(game, read)
  local home = native.home()
  local found = {}
  local place = {}
  for i, path in ipairs(list(game == home.game and home.mods or nil, list(search_paths.user()))) do
    local candidate = read(path, #found >= MOST_MODS and TOO_MANY:format(path, MOST_MODS) or nil)
    if candidate then
      found[#found + 1] = candidate
      place[candidate] = i
    end
  end
  table.sort(found, function(a, b)
    local order = dependencies.compare(a.manifest.version, b.manifest.version)
    return order > 0 or order == 0 and place[a] < place[b]
  end)
  return found
end

return search_paths
