-- The actors that answer to each `name`. Blender calls the copies of "lamp" "lamp.001" and so on, so
-- those answer to "lamp" as well.
local native = require "kernel.native"

local actor_names = {}

local name_of = {} ---@type table<aggro.Actor, string>
local members = {} ---@type table<string, table<aggro.Actor, true>>
local counts = {} ---@type table<string, integer>
local stems = {} ---@type table<aggro.Actor, string>

---@param name string
---@return string? # without Blender's number, if it has one
function actor_names.stem(name)
  return name:match("^(.+)%.%d%d%d+$")
end

---@param name string
---@param actor aggro.Actor
local function join(name, actor)
  members[name] = members[name] or {}
  members[name][actor] = true
  counts[name] = (counts[name] or 0) + 1
end

---@param name? string
---@param actor aggro.Actor
local function leave(name, actor)
  if not (name and members[name] and members[name][actor]) then return end
  members[name][actor] = nil
  counts[name] = (counts[name] or 1) - 1
  if counts[name] > 0 then return end
  members[name] = nil
  counts[name] = nil
end

---Needs no memory.
---@param actor aggro.Actor
function actor_names.remove(actor)
  if not name_of[actor] then return end
  leave(name_of[actor], actor)
  name_of[actor] = nil
  if not stems[actor] then return end
  leave(stems[actor], actor)
  stems[actor] = nil
end

---@param actor aggro.Actor
---@param name? string
function actor_names.set(actor, name)
  if name_of[actor] == name then return end
  actor_names.remove(actor)
  if not name then return end
  name_of[actor] = name
  join(name, actor)
  stems[actor] = actor_names.stem(name)
  if stems[actor] then join(stems[actor], actor) end
end

---@param name string
---@return aggro.Actor[] # in spawn order
function actor_names.all(name)
  local found = {}
  for actor in native.pairs(members[name] or {}) do
    found[#found + 1] = actor
  end
  return found
end

return actor_names
