-- Actors' handles across a load, and what is kept of actors that have been removed.
local native = require "kernel.native"
local plain = require "kernel.base.plain"
local props = require "kernel.sim.types.props"

local actor_handles = {}

-- Handles that a load left without an actor. A later load may have one for them.
local unused_handles = native.weak("v") ---@type table<integer, aggro.Actor>

---A script can still read these of an actor that has been removed.
---@param actor aggro.Actor
---@return table
function actor_handles.remains(actor)
  local name, tick = native.saves.remains(actor)
  local own = actor.props and props.own(actor.props)
  return {
    type = name,
    tick = tick,
    props = own and plain.shallow(own),
    data = actor.data,
    state_data = actor.state_data,
  }
end

---Changes no handle that is in use.
---@return fun(id: integer): aggro.Actor resolve
---@return table<aggro.Actor, integer> ids those that it has given
function actor_handles.resolver()
  local handles = native.saves.handles()
  local ids = {}
  local first = {}
  return function(id)
    local handle = not first[id] and (handles[id] or unused_handles[id])
    if not handle then
      local registered = handles[id]
      handles[id] = nil
      handle = native.saves.handle(id)
      handles[id] = registered
    end
    first[id] = first[id] or handle
    ids[handle] = id
    return handle
  end,
    ids
end

---@param value any
---@return table
local function table_or_empty(value)
  return type(value) == "table" and value or {}
end

---Every handle starts as a removed actor's. There must be no actors.
---@param load kernel.Load
---@param prop_set_for fun(remains: table, load: kernel.Load): kernel.PropSet?
function actor_handles.hand_over(load, prop_set_for)
  local handles = native.saves.handles()
  local last_id = load.save.world.last_id or 0
  local copied = {}
  for id, handle in next, handles do
    unused_handles[id] = handle
  end
  native.world.start_over()
  for handle, id in native.pairs(load.ids) do
    local remains = load.removed[handle] or {}
    local own = table_or_empty(remains.props)
    local prop_set = not copied[own] and prop_set_for(remains, load)
    local stand_in = not prop_set and setmetatable({}, { __index = own })
    copied[own] = true
    native.saves.set_remains(
      handle,
      remains.type,
      remains.tick,
      prop_set and prop_set.props or stand_in
    )
    handle.data = table_or_empty(remains.data)
    handle.state_data = table_or_empty(remains.state_data)
    if id <= last_id then handles[id] = handle end
  end
end

return actor_handles
