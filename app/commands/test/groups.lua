-- The words of a spec, and the tree of groups that they make.
local assertions = require "commands.test.assertions"
local native = require "kernel.native"
local validate = require "kernel.base.validate"

---@class kernel.Group
---@field file string
---@field title string with its parents'; empty for the file's own
---@field parent? kernel.Group
---@field body? function if it is an `it`
---@field pending? boolean
---@field members kernel.Group[]
---@field before_each function[]
---@field after_each function[]
---@field setup function[]
---@field teardown function[]

local groups = {}

---The `it` that is being run.
groups.running = nil ---@type kernel.Group?

local HOOKS = { "before_each", "after_each", "setup", "teardown" }

---@param file string
---@return kernel.Group
function groups.create(file)
  local group = { file = file, title = "", members = {} }
  for _, hook in ipairs(HOOKS) do
    group[hook] = {}
  end
  return group
end

---@param parent kernel.Group
---@param title string
---@return kernel.Group
local function add(parent, title)
  local group = groups.create(parent.file)
  group.parent = parent
  group.title = parent.parent and parent.title .. " > " .. title or title
  table.insert(parent.members, group)
  return group
end

---@param group kernel.Group
---@return string
function groups.full_name(group)
  return group.parent and group.file .. " > " .. group.title or group.file
end

---@param env table
---@param group kernel.Group
function groups.add_vocabulary(env, group)
  env.assert = assertions
  env.describe = native.guard.wrap("describe", function(title, body)
    validate.argument("describe", 1, "title", title, "string")
    validate.argument("describe", 2, "body", body, "function")
    group = add(group, title)
    body()
    group = group.parent
  end)
  env.it = native.guard.wrap("it", function(title, body)
    validate.argument("it", 1, "title", title, "string")
    validate.argument("it", 2, "body", body, "function")
    add(group, title).body = body
  end)
  env.pending = function(title)
    if groups.running then
      groups.running.pending = true
      error("the spec is pending", 0) -- as in busted, the rest of it is not run
    end
    add(group, native.tostring(title)).pending = true
  end
  for _, hook in ipairs(HOOKS) do
    env[hook] = native.guard.wrap(hook, function(body)
      validate.argument(hook, 1, "body", body, "function")
      table.insert(group[hook], body)
    end)
  end
end

---A filter is plain text, or else a pattern as in busted, which joins titles with spaces.
---@param name string
---@param filter string
---@return boolean
local function matches(name, filter)
  local spaced = name:gsub(" > ", " ")
  local is_pattern, found = pcall(string.find, spaced, filter)
  return (name:find(filter, 1, true) or spaced:find(filter, 1, true) or is_pattern and found)
      and true
    or false
end

---Drops the specs that match no filter, and the groups that this empties.
---@param group kernel.Group
---@param filters string[]
---@return boolean # whether any is left
function groups.narrow(group, filters)
  if group.body or group.pending then
    for _, filter in ipairs(filters) do
      if matches(group.title, filter) or matches(groups.full_name(group), filter) then
        return true
      end
    end
    return false
  end
  for i = #group.members, 1, -1 do
    if not groups.narrow(group.members[i], filters) then table.remove(group.members, i) end
  end
  return group.members[1] ~= nil
end

return groups
