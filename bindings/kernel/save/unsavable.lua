-- Says where a save's unsavable value is, as a script would write it.
local native = require "kernel.native"
local validate = require "kernel.base.validate"

local LONGEST_WAY = 12

---@param value any
---@return string? # what it is, unless it is plain
local function unsavable(value)
  local kind = native.kind(value)
  if kind == "table" and debug.getmetatable(value) and not native.read_only.contents(value) then
    return "a table with a metatable"
  end
  if kind == "thread" then return "a coroutine" end
  if kind == "function" or kind == "userdata" then return "a " .. kind end
end

---@class kernel.Step
---@field value any
---@field key any or at the start, the whole name
---@field from? kernel.Step
---@field owner? string

---@param step kernel.Step
---@return string way
---@return string owner
local function spell(step)
  local parts, from = {}, step.from
  while from do
    local key = step.key
    if #parts == LONGEST_WAY then
      table.insert(parts, 1, "[...]")
    elseif #parts < LONGEST_WAY then
      local is_word = type(key) == "string" and key:find("^[%a_][%w_]*$")
      local shown = native.kind(key) == "actor" and tostring(key) or validate.show(key)
      table.insert(parts, 1, is_word and "." .. key or "[" .. shown .. "]")
    end
    step, from = from, from.from
  end
  return step.key .. table.concat(parts), step.owner
end

---@param save table
---@return kernel.Step[]
local function roots_of(save)
  local roots = {}
  local function add(value, name, owner)
    table.insert(roots, { value = value, key = name, owner = tostring(owner) })
  end
  for _, record in ipairs(save.actors) do
    add(record.data, "self.data", record.actor)
    add(record.state_data, "self.state_data", record.actor)
    add(record.props, "self.props", record.actor)
  end
  for _, mod in ipairs(save.mods) do
    add(mod.storage, "aggro.storage", mod.name)
    add(mod.world_data, "aggro.world.data", mod.name)
  end
  for _, queued in ipairs(save.events.queue) do
    add(queued.event, "event", ('the waiting event "%s"'):format(queued.event.name))
  end
  for _, timer in ipairs(save.events.timers) do
    add(timer.event, "event", ('the timer "%s" of %s'):format(timer.event.name, timer.actor))
  end
  for _, projectile in ipairs(save.events.projectiles or {}) do
    add(projectile.data, "data", "a projectile")
  end
  add(save.spawns, "spawns", "the level")
  add(save.level and save.level.table, "level", "the table given to aggro.world.load")
  return roots
end

---Gives the shortest way to one.
---@param save table
---@return string
return function(save)
  local steps, seen = roots_of(save), {}
  for _, step in ipairs(steps) do
    local value = step.value
    if unsavable(value) then
      local way, owner = spell(step)
      return ("%s is %s, in %s"):format(way, unsavable(value), owner)
    elseif type(value) == "table" and not seen[value] then
      seen[value] = true
      for key, item in native.pairs(value) do
        if unsavable(key) then
          local way, owner = spell(step)
          return ("%s has a key that is %s, in %s"):format(way, unsavable(key), owner)
        end
        steps[#steps + 1] = { value = item, key = key, from = step }
        if type(key) == "table" then steps[#steps + 1] = { value = key, key = key, from = step } end
      end
    end
  end
  return "some of the world's data is not plain"
end
