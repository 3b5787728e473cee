-- The queue of events for the next tick, and the log that `aggro.sim.events` reads.
local timers = require "kernel.sim.actors.timers"
local limits = require "kernel.sim.actors.limits"
local messages = require "kernel.sim.actors.messages"
local native = require "kernel.native"
local plain = require "kernel.base.plain"
local projectiles = require "kernel.sim.actors.projectiles"

---@class kernel.QueuedEvent
---@field event table
---@field to aggro.Actor[]
---@field emitted? boolean `aggro.on` hears it
---@field runtime? boolean the runtime sent it, and not a script that chose the same name

local LEAST_LOGGED = 100000
local MOST_LOGGED = 200000
local RELOADS_LOGGED = 10

local events = {
  log = nil, ---@type table[]? kept only while a script or spec drives the game
  sounds = nil, ---@type table[]? likewise
}

local queue = {} ---@type kernel.QueuedEvent[]

---@param queued kernel.QueuedEvent
local function enqueue(queued)
  queue[#queue + 1] = queued
  local log = events.log
  if not log then return end
  if #log == MOST_LOGGED then
    log = table.move(log, LEAST_LOGGED + 1, MOST_LOGGED, 1, {})
    events.log = log
  end
  log[#log + 1] = queued.event
end

---@param name string
---@param target aggro.Actor
---@param other? aggro.Actor
---@param label? string
---@param position? vec3
---@param normal? vec3
---@param number? any a hit's projectile, or a noise's loudness
local function take(name, target, other, label, position, normal, number)
  local event = { name = name, sender = target, position = position }
  if name == "heard" then
    event.source = other
    event.kind = label
    event.from = normal
    event.loudness = number
  elseif name == "marker" then
    event.marker = label
  elseif name == "link" then
    event.kind = label
    event.from = position
    event.to = normal
    event.position = nil
  elseif name == "approached" then
    event.actor = other
    event.from = position
    event.to = normal
    event.position = nil
  elseif name == "landed" then
    event.speed = normal and normal.y < 0 and -normal.y or nil
    event.position = nil
  elseif name ~= "fell_out" then
    event.actor = other
    event.normal = normal
  end
  if name == "hit" then
    event.zone = label
    projectiles.describe(number, event)
  end
  enqueue({ event = event, to = { target }, runtime = true })
end

---Puts what C has queued after what is here, so that all events keep the order that they happened in.
function events.collect()
  native.world.take_events(take)
end

---@param queued kernel.QueuedEvent
function events.post(queued)
  limits.spend("events", 1)
  limits.spend("hearers", #queued.to)
  events.collect()
  enqueue(queued)
end

---The data is copied, so the sender may reuse its table.
---@param name string
---@param data? table
---@param sender? aggro.Actor
---@return table
function events.create(name, data, sender)
  local event = data and plain.shallow(data) or {}
  event.name = name
  event.sender = sender
  return event
end

---What is to be delivered on this tick. Whatever is posted from now on waits for the next.
---@param tick integer
---@return kernel.QueuedEvent[]
function events.take(tick)
  events.collect()
  projectiles.forget_landed()
  timers.fire(tick, enqueue)
  local taken = queue
  queue = {}
  return taken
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

---@param queued kernel.QueuedEvent
---@return kernel.QueuedEvent
local function copy_queued(queued)
  return {
    event = queued.event,
    to = plain.shallow(queued.to),
    emitted = queued.emitted,
    runtime = queued.runtime,
  }
end

---@class kernel.Waiting
---@field queue kernel.QueuedEvent[]
---@field timers kernel.Timer[] by id
---@field last_timer integer
---@field projectiles? aggro.Projectile[]

---All that is on its way, to be hashed or saved.
---@param saving? boolean
---@return kernel.Waiting
function events.waiting(saving)
  events.collect()
  local copies = {}
  for i, queued in ipairs(queue) do
    copies[i] = copy_queued(queued)
  end
  return {
    queue = copies,
    timers = timers.list(),
    last_timer = timers.last_id,
    projectiles = projectiles.list(saving),
  }
end

---Follows `events.clear`.
---@param waiting kernel.Waiting
function events.resume(waiting)
  for _, queued in ipairs(waiting.queue) do
    enqueue(copy_queued(queued))
  end
  for _, timer in ipairs(waiting.timers) do
    timers.add(timer.id, timer.tick, timer.actor, timer.event)
  end
  timers.last_id = waiting.last_timer
  projectiles.resume(waiting.projectiles or {})
end

function events.clear()
  queue = {}
  timers.clear()
  projectiles.clear()
  events.log = events.log and {}
  events.sounds = events.log and {}
  messages.begin_level(events.log ~= nil)
end

return events
