-- Calls every actor's state, in spawn order. The loop is in C, and comes back here for whatever is
-- more than a plain `update`.
local error_log = require "kernel.base.error_log"
local machines = require "kernel.sim.state_machines"
local native = require "kernel.native"

local scheduler, settle = native.scheduler, machines.settle

---@param actor aggro.Actor that has removed itself in this tick
---@return kernel.StateMachine?
local function departed(actor)
  for _, machine in ipairs(machines.list) do
    if machine.actor == actor then return machine end
  end
end

---@param update function
---@param actor aggro.Actor
local function conclude(update, actor, ok, name, reason)
  local machine = machines.of[actor] or not ok and departed(actor) or nil
  machines.current = machine
  if machine and name then machines.conclude(machine, update, "update", ok, name, reason) end
  settle()
  machines.current = nil
end

---@param actor aggro.Actor
local function resume(actor)
  local machine = machines.of[actor]
  machines.current = machine
  machines.resume(machine, native.world.tick())
  settle()
  machines.current = nil
end

---@param update function
---@param actor aggro.Actor
---@param dt number
local function call_timed(update, actor, dt)
  machines.call(machines.of[actor], update, "update", dt)
  settle()
end

---@return kernel.StateMachine?
local function culprit()
  return machines.current or machines.of[scheduler.current()]
end

return function()
  local timed = machines.timed and not machines.timed.gone and machines.timed.actor or nil
  scheduler.begin()
  -- stylua: ignore
  machines.persist(culprit, scheduler.take, error_log.stopped, machines.changing, conclude, resume, timed, call_timed)
end
