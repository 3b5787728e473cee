-- Stops runaway handlers. Each handler has an allowance of its own, so the one that is stopped is the one at
-- fault. These count work and not time, so every run stops at the same point. A tick's time, which
-- all handlers share, is left to the watchdog.
local external = require "kernel.external.external"
local native = require "kernel.native"

local limits = {
  actors = 0, -- as of the tick's start; a larger world may be busier
}

local ALLOWANCES = {
  events = { most = 20000, each = 4, words = "sent %d events" },
  hearers = { most = 500000, each = 100, words = "sent events to %d hearers" },
  types = { most = 20000, each = 0, words = "defined %d types" },
  loads = { most = 16, each = 0, words = "loaded %d levels" },
}

local SECONDS = 0.6
local SECONDS_EACH = 0.0001

local spent = {} ---@type table<string, table<integer, integer>> by kind, and then by handler

---@param actors integer
function limits.renew(actors)
  limits.actors = actors
  external.limit_tick(SECONDS + SECONDS_EACH * actors)
  if next(spent) then spent = {} end
end

---@param kind "events"|"hearers"|"types"|"loads"
---@param amount integer
function limits.spend(kind, amount)
  local handler = native.guard.running_handler()
  if not handler then return end
  spent[kind] = spent[kind] or {}
  local total, allowance = (spent[kind][handler] or 0) + amount, ALLOWANCES[kind]
  local most = allowance.most + allowance.each * limits.actors
  spent[kind][handler] = total
  if total <= most then return end
  native.guard.halt(
    ("stopped: this handler %s in one tick; is it a storm?"):format(allowance.words:format(most))
  )
end

return limits
