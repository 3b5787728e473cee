-- After a reload: which running coroutines hold code that is no longer what is on disk.
local modules = require "kernel.mods.modules"
local native = require "kernel.native"
local plain = require "kernel.base.plain"

local stale_code = {}

-- A mod that has leaked up to its limit must still reload, so no search goes through more than this.
local MOST_OBJECTS = 200000

---@param old kernel.Definitions
---@param new kernel.Definitions
---@return table<any, true> # the changed files' chunk names, and the globals that they may have set
local function changes(old, new)
  local changed = {}
  for _, definitions in ipairs({ old, new }) do
    for path, module in next, definitions.modules do
      local before, after = old.modules[path], new.modules[path]
      if not (before and after) or before.text ~= after.text then
        changed["@" .. path] = true
        for _, envs in ipairs({ old.envs, new.envs }) do
          local env = envs[module.mod]
          if env and debug.getmetatable(env).has_own then changed[env] = true end
        end
      end
    end
  end
  return changed
end

---@param value table|function
---@param visit fun(value: any)
local function each_held(value, visit)
  if type(value) == "table" then
    visit(debug.getmetatable(value))
    for key, item in next, value do
      visit(key)
      visit(item)
    end
  else
    for i = 1, debug.getinfo(value, "u").nups do
      visit((select(2, debug.getupvalue(value, i))))
    end
  end
end

---Whether anything changed can be reached from `root`, by tables and mods' upvalues.
---@param root table
---@param changed table<any, true>
---@param clean table<any, true> what is known to reach nothing changed
---@return boolean
local function reaches(root, changed, clean)
  local seen = {}
  local waiting = { root }
  local room = MOST_OBJECTS
  local function visit(value)
    local kind = type(value)
    if
      room > 0
      and (kind == "table" or kind == "function")
      and not (seen[value] or clean[value])
    then
      seen[value] = true
      waiting[#waiting + 1] = value
      room = room - 1
    end
  end
  while waiting[1] do
    if room == 0 then return true end
    local value = table.remove(waiting)
    local source = type(value) == "function" and debug.getinfo(value, "S").source
    if changed[source or value] then return true end
    if not source or source:sub(1, 1) == "@" then each_held(value, visit) end
  end
  for value in next, seen do
    clean[value] = true
  end
  return false
end

---Whether a file, or anything that it requires, is not the same in the old definitions and the new.
---@param path string
---@param old kernel.Definitions
---@param new kernel.Definitions
---@param visited table<string, true>
---@return boolean
local function differs(path, old, new, visited)
  local before, after = old.modules[path], new.modules[path]
  if visited[path] or not (before or after) then return false end
  visited[path] = true
  if not (before and after) or before.text ~= after.text then return true end
  for needed in next, before.needs do
    after.needs[needed] = true -- what a function required as it ran, it still may
    if differs(needed, old, new, visited) then return true end
  end
  return false
end

---@param before kernel.Type?
---@param after kernel.Type?
---@param old kernel.Definitions
---@return boolean
local function files_changed(before, after, old)
  if not (before and after) then return before ~= after end
  if not plain.same(before.files, after.files) then return true end
  for _, path in ipairs(before.files) do
    if differs(path, old, modules.definitions, {}) then return true end
  end
  return files_changed(before.parent and old.types[before.parent.name], after.parent, old)
end

---@param value any
---@param changed table<any, true>
---@param seen table its `room` is how many more it may take
---@param depth integer
---@return string? # the way to a changed function in it, such as ".plan[2]"
---@return function?
local function find_function(value, changed, seen, depth)
  if type(value) == "function" and changed[debug.getinfo(value, "S").source] then
    return "", value
  end
  if type(value) ~= "table" or seen[value] or depth > 32 then return nil end
  seen[value] = true
  seen.room = seen.room - 1
  for key, item in next, value do
    if seen.room <= 0 then return nil end
    local way, found = find_function(item, changed, seen, depth + 1)
    if way then
      return (type(key) == "string" and "." .. key or "[" .. native.tostring(key) .. "]") .. way,
        found
    end
  end
end

---@class kernel.Staleness
---@field of_type fun(name: string): boolean whether its `run` must start again
---@field in_data fun(data: table): string?, function? a function of a changed file that is kept in data

---@param old kernel.Definitions
---@return kernel.Staleness
function stale_code.since(old)
  local new = modules.definitions
  local answers = {}
  local clean = {}
  local seen = { room = MOST_OBJECTS }
  local changed = changes(old, new)
  for name, type_info in next, new.types do
    answers[name] = files_changed(old.types[name], type_info, old) or nil
  end
  return {
    of_type = function(name)
      if answers[name] == nil and next(changed) then
        answers[name] = reaches({ old.types[name].type, new.types[name].type }, changed, clean)
      end
      return answers[name] or false
    end,
    in_data = function(data)
      if next(changed) then return find_function(data, changed, seen, 0) end
    end,
  }
end

return stale_code
