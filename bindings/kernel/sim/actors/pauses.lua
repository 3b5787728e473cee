-- The half of each wait from its first yield on. All that it knows is in its parameters, which it
-- never changes, so a save holds only those and a load calls it again.
local machines = require "kernel.sim.actors.state_machines"
local native = require "kernel.native"

local pauses = {}

function pauses.wait()
  coroutine.yield()
end

---@param actor aggro.Actor
---@return string
function pauses.wait_move(actor)
  coroutine.yield()
  return machines.of[actor] and actor:move_status() or "idle"
end

---@param actor aggro.Actor
---@param test fun(actor: aggro.Actor): any
---@param last number tick
---@return boolean
function pauses.wait_until(actor, test, last)
  repeat
    coroutine.yield()
    if test(actor) then return true end
  until native.world.tick() >= last
  return false
end

---@param actor aggro.Actor
---@param turns? integer
---@param layer? integer
function pauses.wait_animation(actor, turns, layer)
  repeat
    coroutine.yield()
  until not turns or not machines.of[actor] or native.turns(actor, layer) ~= turns
end

---@return table? event
function pauses.wait_event()
  coroutine.yield()
  local machine = machines.by_thread[coroutine.running()]
  local awaited = machine.awaited
  machine.awaited = nil
  return awaited and awaited.event
end

return pauses
