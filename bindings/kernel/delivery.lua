-- Hands events to actors, and deals damage.
local check = require "kernel.check"
local events = require "kernel.events"
local limits = require "kernel.limits"
local listeners = require "kernel.listeners"
local marks = require "kernel.marks"
local minds = require "kernel.minds"
local native = require "kernel.native"
local plain = require "kernel.plain"
local report = require "kernel.report"

local delivery = {}

local profiling = false

---The state's handler, and then the type's unless the first gave a state or false.
---@param mind kernel.Mind
---@param event table
---@param shared? boolean the handlers get `event` itself, and may change it
local function handle(mind, event, shared)
  local name, state = event.name, mind.name and mind.record.type.states[mind.name]
  local first, second = state and state.on and state.on[name], mind.record.type.on[name]
  if not (first or second) then return end
  event = shared and event or plain.shallow(event)
  local answer = minds.call(mind, first, "on." .. name, event)
  minds.settle()
  if answer == false or type(answer) == "string" then return end
  minds.call(mind, second, "on." .. name, event)
  minds.settle()
end

---@param mind kernel.Mind
---@param event table
local function start(mind, event)
  handle(mind, event)
  mind.started = true
  minds.enter(mind)
  minds.settle()
end

---@param mind kernel.Mind
---@param event table
local function die(mind, event)
  handle(mind, event)
  mind.dying, mind.dead = false, true
  if mind.gone then return end
  if mind.name == "dead" then
    mind.thinking = mind.state
    minds.post(mind)
  elseif mind.record.type.states.dead then
    minds.request(mind, "dead", "died")
  else
    minds.remove(mind)
  end
  minds.settle()
end

---Ends one that has fallen out of the level, unless a script has fetched it back.
---@param mind kernel.Mind
---@param event table
local function lose(mind, event)
  local actor = mind.actor
  if mind.gone or actor:position() ~= event.position then return end
  if actor:health() then
    delivery.hurt(actor, math.huge, nil, "fall")
  elseif actor ~= native.world.player() then
    minds.remove(mind)
    minds.settle()
  end
end

---@param mind kernel.Mind
---@param letter kernel.Letter
---@param tick integer
local function receive(mind, letter, tick)
  local event, awaited = letter.event, mind.awaited
  if profiling then native.profile.charge(mind.record.name, mind.name) end
  if marks.on then marks.event(mind.actor, event) end
  if letter.runtime and event.name == "spawned" then return start(mind, event) end
  if letter.runtime and event.name == "died" then return die(mind, event) end
  if mind.dying and not (letter.runtime and event.name == "hurt") then return end
  if awaited and awaited.name == event.name and not awaited.event then
    awaited.event, mind.wake = plain.shallow(event), math.max(tick, awaited.from + 1)
    minds.post(mind)
  end
  handle(mind, event)
  if letter.runtime and event.name == "fell_out" then lose(mind, event) end
end

local delivered, reached = 0, 0 -- letters, and the next one's actors

---@param tick integer
---@param letters kernel.Letter[]
local function deliver(tick, letters)
  for i = delivered + 1, #letters do
    local letter = letters[i]
    if letter.emitted and reached == 0 then
      if marks.on then marks.event(nil, letter.event) end
      listeners.call(letter.event, minds.settle)
    end
    for k = reached + 1, #letter.to do
      local mind = minds.of[letter.to[k]]
      reached, minds.current = k, mind
      if mind and not mind.dead then receive(mind, letter, tick) end
    end
    delivered, reached = i, 0
  end
end

---@return kernel.Mind?
local function culprit()
  return minds.current
end

---@param tick integer
function delivery.deliver(tick)
  profiling = native.profile.begin()
  minds.begin()
  limits.renew(#minds.list)
  delivered, reached = 0, 0
  minds.persist(culprit, deliver, tick, events.take(tick))
end

---@param victim aggro.Actor
---@param amount number
---@param source? aggro.Actor
---@param kind? string
---@param position? vec3
---@return number dealt
function delivery.hurt(victim, amount, source, kind, position)
  local mind = minds.of[victim]
  if not victim:alive() or not victim:health() then return 0 end
  local event = {
    name = "hurting",
    sender = victim,
    amount = amount,
    source = source,
    kind = kind,
    position = position,
  }
  handle(mind, event, true)
  if type(event.amount) ~= "number" or event.amount ~= event.amount then
    report.error(
      check.at(
        mind.record.where,
        ("%s's hurting handler set event.amount to %s"):format(
          mind.record.name,
          check.show(event.amount)
        )
      )
    )
    event.amount = amount
  end
  local dealt = victim:alive() and event.amount > 0 and native.world.damage(victim, event.amount)
    or 0
  if dealt == 0 then return 0 end
  event = events.create(victim:alive() and "hurt" or "died", event, victim)
  event.amount = dealt
  if marks.on then marks.damage(victim, event) end
  if not victim:alive() then
    mind.dying, mind.thinking, mind.next = true, nil, nil
    minds.post(mind)
  end
  events.post({ event = event, to = { victim }, runtime = true })
  return dealt
end

return delivery
