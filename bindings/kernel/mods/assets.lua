-- Finds a mod's files by the names that scripts give them.
local error_log = require "kernel.base.error_log"
local external = require "kernel.external.external"
local library = require "kernel.mods.library"
local mods = require "kernel.mods.mods"
local native = require "kernel.native"
local places = require "kernel.base.places"
local problems = require "kernel.base.problems"
local validate = require "kernel.base.validate"

local assets = {}

local DEEPEST = 16

---Every file under a folder, in order of name.
---@param folder string
---@param paths? string[]
---@param depth? integer
---@return string[]
function assets.under(folder, paths, depth)
  paths, depth = paths or {}, depth or 0
  for _, name in ipairs(external.list(folder)) do
    local path = folder .. "/" .. name
    if external.kind(path) ~= "folder" then
      table.insert(paths, path)
    elseif depth < DEEPEST then
      assets.under(path, paths, depth + 1)
    else
      native.log(
        ("warning: %s is passed over: it is more than %d folders deep"):format(path, DEEPEST)
      )
    end
  end
  return paths
end

local real = {} ---@type table<string, string> many mods name the same few files

---@param path string
---@return string?
local function if_file(path)
  if real[path] == nil then
    real[path] = external.kind(path) == "file" and external.real(path) or nil
  end
  return real[path]
end

---@param mod kernel.Mod whose script wrote the name
---@param name string such as "models/wolf.glb" or "base:models/robot.glb"
---@return string? path
local function search(mod, name)
  local owner, rest = mods.split(mod, name)
  local path = mods.named[owner] and if_file(owner .. "/assets/" .. rest)
  if path or owner ~= mod.name or not mod.search_folders then return path end
  for _, folder in ipairs(mod.search_folders) do
    path = path or if_file(folder .. "/assets/" .. rest) or if_file(folder .. "/" .. rest)
  end
  return path or if_file(external.absolute(rest) or "")
end

local found, loaded = {}, {}

---@param outer table
---@param key any
---@return table
local function inner(outer, key)
  outer[key] = outer[key] or {}
  return outer[key]
end

---@param mod kernel.Mod whose script wrote the name
---@param name string
---@return string? path
function assets.find(mod, name)
  local memo = inner(found, mod)
  -- A driver may write a file at any time, so for it a miss is not remembered.
  if memo[name] == nil then memo[name] = search(mod, name) end
  if memo[name] == nil and not mod.driver then memo[name] = false end
  return memo[name] or nil
end

---@param mod kernel.Mod
---@param name string
---@param what string
---@return string
function assets.missing(mod, name, what)
  local known = {}
  for _, other in ipairs(mods.list) do
    for _, path in ipairs(assets.under(other.name .. "/assets")) do
      known[(other.name == mod.name and not name:find(":") and "" or other.name .. ":") .. path:sub(
        #other.name + #"/assets/" + 1
      )] =
        true
    end
  end
  local owner = mods.split(mod, name)
  return ("%s has no %s %s%s"):format(
    owner,
    what,
    validate.unknown(name, known),
    library.advice(owner)
  )
end

---A file that cannot be had is reported once, and the game goes on without it.
---@param mod kernel.Mod
---@param name string
---@param what string such as "model"
---@param load fun(path: string): true?, string?
---@param where? kernel.Place whom to blame, if not the caller
---@return string? path
function assets.load(mod, name, what, load, where)
  local memo = inner(inner(loaded, what), mod)
  if memo[name] == nil then
    local path = assets.find(mod, name)
    local problem
    if path then
      problem = select(2, load(path))
    else
      problem = assets.missing(mod, name, what)
    end
    memo[name] = not problem and path
    if problem then error_log.error(problems.at(where or places.caller(), problem)) end
  end
  return memo[name] or nil
end

---@param mod kernel.Mod
---@param name string
---@param where? kernel.Place
---@return string? path
function assets.model(mod, name, where)
  return assets.load(mod, name, "model", native.files.load_model, where)
end

---A table in which to remember what comes of files, until they are forgotten.
---@param name string
---@return table
function assets.memo(name)
  return inner(loaded, name)
end

---Files may have come since, or been mended.
function assets.forget()
  found, loaded, real = {}, {}, {}
end

return assets
