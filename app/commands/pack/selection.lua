-- Which of a mod's files are shipped: what a game can load, its notices, and what its manifest adds.
-- A path here is from the mod's top, with a slash first.
local assets = require "kernel.mods.assets"
local external = require "kernel.external.external"
local modules = require "kernel.mods.modules"
local native = require "kernel.native"
local validate = require "kernel.base.validate"

local selection = {}

---@param words string
---@return table<string, true>
local function set_of(words)
  local set = {}
  for word in words:gmatch("%S+") do
    set[word] = true
  end
  return set
end

-- All in lower case.
local NOTICES = set_of [[readme licence license licences licenses unlicense copying copyright
  credit credits authors contributors notice notices attribution attributions ofl cc0 eula]]
local TEXT_ENDINGS =
  set_of "txt md markdown rst adoc html htm pdf rtf mit bsd apache gpl lgpl lesser"
local CLUTTER = set_of "__macosx cvs _darcs node_modules __pycache__ autosave aggro-demo.png"

---@param name string
---@return boolean # whether it is a tool's, and not the author's
local function is_clutter(name)
  return name:find("^%.") ~= nil or name:find("[~#]$") ~= nil or CLUTTER[name:lower()] == true
end

---@param name string in lower case
---@return boolean
local function names_notice(name)
  local found = false
  for word in name:gsub("read.me", "readme"):gmatch("%w+") do
    if word == "key" or word == "keys" then return false end
    found = found or NOTICES[word] == true
  end
  return found
end

---@param lower string a path, in lower case
---@return boolean
local function is_notice(lower)
  local folder, name = lower:match("([^/]*)/([^/]*)$")
  local ending = name:match("%.(%a%w*)$")
  return (not ending or TEXT_ENDINGS[ending]) and (NOTICES[folder] or names_notice(name)) or false
end

---@param mod kernel.Mod
---@param path string
---@return boolean
local function is_loadable(mod, path)
  local lower = path:lower()
  if lower:find("_spec%.lua$") then return modules.definitions.modules[mod.name .. path] ~= nil end
  if lower:find("^/scripts/") then return native.files.holds(path) == "script" end
  return lower == "/mod.lua" or lower:find("^/assets/") ~= nil and native.files.holds(path) ~= nil
end

---@class kernel.Choice
---@field mod kernel.Mod
---@field wanted table<string, true> files that something names, and the folders that they are in
---@field shipped string[]

---@param choice kernel.Choice
---@param mounted string a path that starts with the mod's name
local function want(choice, mounted)
  local path = mounted:sub(#choice.mod.name + 1)
  while path ~= "" do
    choice.wanted[path] = true
    path = path:match("^(.*)/")
  end
end

---@param choice kernel.Choice
---@param mounted string
---@param steps string[] what is left of an entry in `include`
---@return boolean # whether there was such a file
local function include(choice, mounted, steps)
  local kind = external.kind(mounted)
  if kind ~= "folder" then
    if kind and not steps[1] then want(choice, external.real(mounted)) end
    return kind ~= nil and not steps[1]
  end
  local step = steps[1] or "*"
  local rest = table.move(steps, 2, #steps, 1, {})
  local found = false
  if not step:find("*", 1, true) then return include(choice, mounted .. "/" .. step, rest) end
  local pattern = "^" .. step:lower():gsub("%p", "%%%0"):gsub("[%%*]*%*", ".*") .. "$"
  for _, name in ipairs(external.list(mounted)) do
    local path = mounted .. "/" .. name
    local ours = native.pack.made(choice.mod.folder .. path:sub(#choice.mod.name + 1))
    if name:lower():find(pattern) and not is_clutter(name) and not ours then
      found = include(choice, path, rest) or found
    end
  end
  return found
end

---@param choice kernel.Choice
local function want_included(choice)
  local mod = choice.mod
  local where = ('%s/mod.lua: "include"'):format(mod.folder)
  for key, entry in native.pairs(mod.manifest.include or {}) do
    if math.type(key) ~= "integer" or type(entry) ~= "string" or entry:find("%z") then
      validate.fail('%s must be a list of paths, such as { "manual.pdf", "docs" }', where)
    end
    local steps = {}
    for step in entry:gmatch("[^/\\]+") do
      if step ~= "." then table.insert(steps, step) end
    end
    if entry == "" or entry:find("^/") or not include(choice, mod.name, steps) then
      validate.fail("%s has %s, and the mod holds no such file", where, validate.show(entry))
    end
  end
end

---A model's buffers and textures may be anywhere in its mod, with any ending.
---@param choice kernel.Choice
local function want_named(choice)
  local mod, manifest = choice.mod, choice.mod.manifest
  local named = { manifest.demo and external.real(mod.name .. "/" .. manifest.demo) }
  for _, path in ipairs(choice.shipped) do
    local is_model = native.files.holds(path) == "model"
    local files = is_model and native.files.named_by(mod.name .. path) or {}
    table.move(files, 1, #files, #named + 1, named)
  end
  named[#named + 1] = type(manifest.icon) == "string" and assets.find(mod, manifest.icon) or nil
  for _, path in ipairs(named) do
    if path:match("^[^/]*") == mod.name then want(choice, path) end
  end
end

---@param mod kernel.Mod
---@param path string
---@return boolean # whether files in that folder can be shipped though nothing names them
local function is_content(mod, path)
  local top = path:lower():match("[^/]+")
  return (top == "scripts" or top == "assets" or NOTICES[top] == true)
    and not native.pack.made(mod.folder .. path)
end

---@param choice kernel.Choice
---@param folder string
---@param by_rule boolean as `is_content`
---@return string[] # what is left out; a folder stands for all in it
local function walk(choice, folder, by_rule)
  local mod, left_out = choice.mod, {}
  for _, name in ipairs(native.disk.list(mod.name .. folder, true)) do
    local path, before = folder .. "/" .. name, #choice.shipped
    local kind, open = external.kind(mod.name .. path), by_rule and not is_clutter(name)
    local omitted = { kind == "folder" and path .. "/" or path }
    if kind == "folder" then
      open = open and is_content(mod, path)
      local within = (open or choice.wanted[path]) and walk(choice, path, open)
      if within and (#choice.shipped > before or not within[1]) then omitted = within end
    elseif kind and not native.files.is_link(mod.name .. path) then
      if choice.wanted[path] or open and (is_loadable(mod, path) or is_notice(path:lower())) then
        choice.shipped[before + 1] = path
        omitted = {}
      end
    end
    table.move(omitted, 1, #omitted, #left_out + 1, left_out)
  end
  return left_out
end

---@param mod kernel.Mod
---@return string[] shipped
---@return string[] left_out
function selection.of(mod)
  local choice = { mod = mod, wanted = {}, shipped = {} }
  want_included(choice)
  walk(choice, "", true)
  want_named(choice)
  choice.shipped = {}
  return choice.shipped, walk(choice, "", true)
end

return selection
