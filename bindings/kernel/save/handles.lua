-- Actors' handles across a load, and what is kept of actors that have been removed.
local native = require "kernel.native"
local plain = require "kernel.base.plain"
local props = require "kernel.sim.types.props"

local save_handles = {}

-- Handles that a load left without an actor. A later load may have one for them.
local shelved = native.weak("v") ---@type table<integer, aggro.Actor>

---A script can still read these of an actor that has been removed.
---@param actor aggro.Actor
---@return table
function save_handles.remains(actor)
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
function save_handles.resolver()
  local handles, ids, first = native.saves.handles(), {}, {}
  return function(id)
    local handle = not first[id] and (handles[id] or shelved[id])
    if not handle then
      local registered = handles[id]
      handles[id] = nil
      handle = native.saves.handle(id)
      handles[id] = registered
    end
    first[id], ids[handle] = first[id] or handle, id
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
function save_handles.hand_over(load, prop_set_for)
  local handles, last_id, copied = native.saves.handles(), load.save.world.last_id or 0, {}
  for id, handle in next, handles do
    shelved[id] = handle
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
    handle.data, handle.state_data =
      table_or_empty(remains.data), table_or_empty(remains.state_data)
    if id <= last_id then handles[id] = handle end
  end
end

return save_handles
