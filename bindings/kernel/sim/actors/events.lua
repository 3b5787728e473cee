-- The queue of events for the next tick, timers, and the log that `aggro.sim.events` reads.
local limits = require "kernel.sim.actors.limits"
local native = require "kernel.native"
local plain = require "kernel.base.plain"

---@class kernel.Message
---@field event table
---@field to aggro.Actor[]
---@field emitted? boolean `aggro.on` hears it
---@field runtime? boolean the runtime sent it, and not a script that chose the same name

local LEAST_LOGGED, MOST_LOGGED, RELOADS_LOGGED = 100000, 200000, 10

local events = {
  log = nil, ---@type table[]? kept only while a script or spec drives the game
  sounds = nil, ---@type table[]? likewise
}

local queue = {} ---@type kernel.Message[]
local timers, due, last_timer = {}, {}, 0

---@param message kernel.Message
local function enqueue(message)
  queue[#queue + 1] = message
  local log = events.log
  if not log then return end
  if #log == MOST_LOGGED then
    log = table.move(log, LEAST_LOGGED + 1, MOST_LOGGED, 1, {})
    events.log = log
  end
  log[#log + 1] = message.event
end

---@param name string
---@param target aggro.Actor
---@param other? aggro.Actor
---@param label? string
---@param position? vec3
---@param normal? vec3
local function take(name, target, other, label, position, normal)
  local event = { name = name, sender = target, position = position }
  if name == "heard" then
    event.source = other
  elseif name == "marker" then
    event.marker = label
  elseif name == "link" then
    event.kind, event.from, event.to, event.position = label, position, normal, nil
  elseif name ~= "fell_out" then
    event.actor, event.normal = other, normal
  end
  enqueue({ event = event, to = { target }, runtime = true })
end

---Puts what C has queued after what is here, so that all events keep the order that they happened in.
function events.collect()
  native.world.take_events(take)
end

---@param message kernel.Message
function events.post(message)
  limits.spend("events", 1)
  limits.spend("hearers", #message.to)
  events.collect()
  enqueue(message)
end

---The data is copied, so the sender may reuse its table.
---@param name string
---@param data? table
---@param sender? aggro.Actor
---@return table
function events.create(name, data, sender)
  local event = data and plain.shallow(data) or {}
  event.name, event.sender = name, sender
  return event
end

---@param ticks number
---@param message kernel.Message
---@return integer id
function events.schedule(ticks, message)
  limits.spend("events", 1)
  local tick = native.world.tick() + ticks
  last_timer = last_timer + 1
  timers[last_timer] = message
  due[tick] = due[tick] or {}
  table.insert(due[tick], last_timer)
  return last_timer
end

---@param actor aggro.Actor
---@param id any
---@return boolean # whether it had yet to fire
function events.cancel(actor, id)
  if not timers[id] or timers[id].to[1] ~= actor then return false end
  timers[id] = nil
  return true
end

---What is to be delivered on this tick. Whatever is posted from now on waits for the next.
---@param tick integer
---@return kernel.Message[]
function events.take(tick)
  events.collect()
  if due[tick] then
    for _, id in ipairs(due[tick]) do
      if timers[id] and timers[id].to[1]:alive() then enqueue(timers[id]) end
      timers[id] = nil
    end
    due[tick] = nil
  end
  local messages = queue
  queue = {}
  return messages
end

local batches = {} ---@type table<table, true>[]

---The log keeps only the last few reloads' events, so that reloading can go on without end.
---@param actors aggro.Actor[]
function events.tell_of_reload(actors)
  local batch = {}
  for _, actor in ipairs(actors) do
    local event = events.create("reloaded", nil, actor)
    batch[event] = true
    events.post({ event = event, to = { actor } })
  end
  if not events.log then return end
  table.insert(batches, batch)
  local oldest, kept = #batches > RELOADS_LOGGED and table.remove(batches, 1), {}
  if not oldest then return end
  for _, event in ipairs(events.log) do
    if not oldest[event] then kept[#kept + 1] = event end
  end
  events.log = kept
end

---@param message kernel.Message
---@return kernel.Message
local function copy_message(message)
  return {
    event = message.event,
    to = plain.shallow(message.to),
    emitted = message.emitted,
    runtime = message.runtime,
  }
end

---@class kernel.Waiting
---@field queue kernel.Message[]
---@field timers { id: integer, tick: number, actor: aggro.Actor, event: table }[] by id
---@field last_timer integer

---All that is on its way, to be hashed or saved.
---@return kernel.Waiting
function events.waiting()
  events.collect()
  local messages, ticks, set = {}, {}, {}
  for i, message in ipairs(queue) do
    messages[i] = copy_message(message)
  end
  for tick, ids in next, due do
    for _, id in ipairs(ids) do
      ticks[id] = tick
    end
  end
  for id, message in native.pairs(timers) do
    set[#set + 1] = { id = id, tick = ticks[id], actor = message.to[1], event = message.event }
  end
  return { queue = messages, timers = set, last_timer = last_timer }
end

---Follows `events.clear`.
---@param waiting kernel.Waiting
function events.resume(waiting)
  for _, message in ipairs(waiting.queue) do
    enqueue(copy_message(message))
  end
  for _, timer in ipairs(waiting.timers) do
    timers[timer.id] = { event = timer.event, to = { timer.actor } }
    due[timer.tick] = due[timer.tick] or {}
    table.insert(due[timer.tick], timer.id)
  end
  last_timer = waiting.last_timer
end

function events.clear()
  queue, timers, due, last_timer = {}, {}, {}, 0
  events.log, events.sounds = events.log and {}, events.log and {}
end

return events
