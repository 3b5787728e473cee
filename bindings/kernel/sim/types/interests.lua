-- What a type's scripts may ask for. The runtime does not work out the rest for its actors.
local modules = require "kernel.mods.modules"
local native = require "kernel.native"
local script_files = require "kernel.base.script_files"

local interests = {}

-- The first call of each needs what happened before it, so it is too late to notice them then.
local CALLS = { ":last_seen", "wait_event" }

local found = native.weak("k") ---@type table<kernel.Definitions, table<kernel.Mod, table<string, true>>>

---@param file? kernel.Module
---@param calls table<string, true> gains those of `CALLS` that are in it, or in what it requires
---@param visited table<kernel.Module, true>
local function add_calls(file, calls, visited)
  if not file or visited[file] then return end
  visited[file] = true
  for _, call in ipairs(CALLS) do
    if file.text:find(call, 1, true) then calls[call] = true end
  end
  for path in next, file.needs do
    add_calls(script_files.by_path[path], calls, visited)
  end
end

---@param mod kernel.Mod
---@return table<string, true> # those of `CALLS` that its scripts may make
local function calls_of(mod)
  local by_mod = found[modules.definitions] or {}
  found[modules.definitions] = by_mod
  if by_mod[mod] and not mod.driver then return by_mod[mod] end
  local calls, visited = {}, {}
  for _, file in next, script_files.by_path do
    if file.mod == mod then add_calls(file, calls, visited) end
  end
  by_mod[mod] = calls
  return calls
end

---@param type_info kernel.Type
---@param call string
---@return boolean # whether a mod that defined or patched it, or a parent of it, makes that call
local function may_call(type_info, call)
  if calls_of(type_info.mod)[call] then return true end
  for _, author in ipairs(type_info.authors) do
    if calls_of(author.mod)[call] then return true end
  end
  return type_info.parent ~= nil and may_call(type_info.parent, call)
end

---@param type_info kernel.Type
function interests.reset(type_info)
  type_info.handles = {}
  type_info.handles_any = may_call(type_info, "wait_event")
  type_info.keeps_sightings = may_call(type_info, ":last_seen")
  type_info.feels_touch = false
end

---@param type_info kernel.Type
---@param handlers table its `on`, or a state's
function interests.add_handlers(type_info, handlers)
  for name in next, handlers do
    type_info.handles[name] = true
  end
  if debug.getmetatable(handlers) then type_info.handles_any = true end
  if handlers.touched or handlers.untouched then type_info.feels_touch = true end
  if handlers.seen or handlers.lost then type_info.keeps_sightings = true end
end

return interests
