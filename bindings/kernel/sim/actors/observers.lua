-- All that happens to actors passes through here, on its way to `--trace`, the timeline and the
-- inspector. A caller first tests `observers.on`, so it costs nothing while none of them listens.
-- Nothing here may leave anything that a script could read.
local causes = require "kernel.sim.actors.causes"
local error_log = require "kernel.base.error_log"
local native = require "kernel.native"
local problems = require "kernel.base.problems"
local state_log = require "kernel.sim.actors.state_log"

local inspect = native.inspect
local trace = inspect.trace

local observers = {
  on = trace ~= nil,
  start_clock = inspect.start_clock, ---@type fun() before a callback of the watched actor
  stop_clock = inspect.stop_clock, ---@type fun(what: string) and after it
}

-- The timeline has marks of its own for some of these, and would drown in the rest.
local CHATTER = { heard = true, marker = true, hurt = true, spawned = true }
local LONGEST_TEXT = 120

local inspecting, timeline = false, false

---Finds out who listens to this tick.
---@return aggro.Actor? # the one whose callbacks are to be timed
function observers.begin()
  local watched
  inspecting, watched = inspect.begin()
  timeline = native.marking ~= nil and native.marking()
  observers.on = inspecting or timeline or trace ~= nil
  return watched
end

---The last change in its state log.
---@param machine kernel.StateMachine
function observers.state(machine)
  local actor, last = machine.actor, state_log.count(machine)
  local change = state_log.at(machine, last)
  local from = change.from
  local to = change.to
  local reason = change.reason
  if trace then
    local source = causes.source(machine, last)
    -- stylua: ignore
    trace("kind", "state", "actor", actor, "from", from, "to", to, "reason", reason, "source", source)
  end
  if not timeline then return end
  local why = reason and " (" .. reason:sub(1, LONGEST_TEXT) .. ")" or ""
  native.mark("state", actor, (from or "nothing") .. " -> " .. (to or "nothing") .. why)
end

---@param actor? aggro.Actor who receives it; nobody, as it goes to the handlers of `aggro.on`
---@param event table
function observers.event(actor, event)
  local name = event.name
  if trace then trace("kind", "event", "actor", actor, "name", name, "data", event) end
  if inspecting and actor and name ~= "marker" then
    inspect.event(actor, name, event.actor or event.source or event.sender, event.position)
  end
  if timeline and not CHATTER[name] then native.mark("event", actor, name) end
end

---@param victim aggro.Actor
---@param event table its `hurt` or `died`
function observers.damage(victim, event)
  local amount = event.amount
  local source = event.source
  local kind = event.kind
  local health = victim:health()
  if trace then
    -- stylua: ignore
    trace("kind", "damage", "actor", victim, "amount", amount, "health", health, "source", source, "cause", kind)
  end
  if not timeline then return end
  local from = native.kind(source) == "actor" and " from " .. tostring(source) or ""
  native.mark("damage", victim, ("%.4g damage%s, %.4g left"):format(amount, from, health))
end

---@param machine kernel.StateMachine
---@param position vec3
function observers.spawn(machine, position)
  if not trace then return end
  trace("kind", "spawn", "actor", machine.actor, "state", machine.state_name, "position", position)
end

---@param actor aggro.Actor
function observers.removal(actor)
  if trace then trace("kind", "remove", "actor", actor) end
end

error_log.on_error(function(problem, actor, again)
  if trace then trace("kind", "error", "actor", actor, "message", problems.format(problem)) end
  if timeline and not again then native.mark("error", actor, problems.headline(problem)) end
end)

return observers
