-- The events that `actor:after` has set for later ticks.
local limits = require "kernel.sim.actors.limits"
local native = require "kernel.native"

---@alias kernel.Timer { id: integer, tick: number, actor: aggro.Actor, event: table }

local timers = {
  last_id = 0,
}

local by_id = {} ---@type table<integer, kernel.QueuedEvent>
local due = {} ---@type table<number, integer[]> ids, by tick

---@param id integer
---@param tick number
---@param actor aggro.Actor
---@param event table
function timers.add(id, tick, actor, event)
  by_id[id] = { event = event, to = { actor } }
  due[tick] = due[tick] or {}
  table.insert(due[tick], id)
end

---@param ticks number from now
---@param actor aggro.Actor
---@param event table
---@return integer id
function timers.start(ticks, actor, event)
  limits.spend("events", 1)
  timers.last_id = timers.last_id + 1
  timers.add(timers.last_id, native.world.tick() + ticks, actor, event)
  return timers.last_id
end

---@param actor aggro.Actor
---@param id any
---@return boolean # whether it had yet to fire
function timers.cancel(actor, id)
  if not by_id[id] or by_id[id].to[1] ~= actor then return false end
  by_id[id] = nil
  return true
end

---@param tick integer
---@param enqueue fun(queued: kernel.QueuedEvent) gets each that is due, for an actor that is alive
function timers.fire(tick, enqueue)
  if not due[tick] then return end
  for _, id in ipairs(due[tick]) do
    if by_id[id] and by_id[id].to[1]:alive() then enqueue(by_id[id]) end
    by_id[id] = nil
  end
  due[tick] = nil
end

---@return kernel.Timer[] # by id
function timers.list()
  local ticks, list = {}, {}
  for tick, ids in next, due do
    for _, id in ipairs(ids) do
      ticks[id] = tick
    end
  end
  for id, queued in native.pairs(by_id) do
    list[#list + 1] = { id = id, tick = ticks[id], actor = queued.to[1], event = queued.event }
  end
  return list
end

function timers.clear()
  by_id = {}
  due = {}
  timers.last_id = 0
end

return timers
