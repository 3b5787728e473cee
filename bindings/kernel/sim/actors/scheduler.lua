-- Calls every actor's state, in spawn order. The loop is in C, and comes back here for whatever is
-- more than a plain `update`.
local callbacks = require "kernel.sim.actors.callbacks"
local error_log = require "kernel.base.error_log"
local machines = require "kernel.sim.actors.state_machines"
local native = require "kernel.native"
local runs = require "kernel.sim.actors.runs"
local state_changes = require "kernel.sim.actors.state_changes"

local scheduler = native.scheduler
local settle = state_changes.settle

---@param actor aggro.Actor that has removed itself in this tick
---@return kernel.StateMachine?
local function departed(actor)
  for _, machine in ipairs(machines.list) do
    if machine.actor == actor then return machine end
  end
end

---@param update function
---@param actor aggro.Actor
---@param ok boolean
---@param first any its first result, or its error
---@param second any its second result, or whether it was stopped
local function conclude(update, actor, ok, first, second)
  local machine = machines.of[actor] or not ok and departed(actor) or nil
  machines.current = machine
  if machine and ok then callbacks.returned(machine, update, "update", first, second) end
  if machine and not ok then callbacks.failed(machine, update, "update", first, second) end
  settle()
  machines.current = nil
end

---@param actor aggro.Actor
local function resume(actor)
  local machine = machines.of[actor]
  machines.current = machine
  runs.resume(machine, native.world.tick())
  settle()
  machines.current = nil
end

---@param update function
---@param actor aggro.Actor
---@param dt number
local function call_timed(update, actor, dt)
  callbacks.call(machines.of[actor], update, "update", dt)
  settle()
end

---@return kernel.StateMachine?
local function culprit()
  return machines.current or machines.of[scheduler.current()]
end

local loop = scheduler.create_loop({
  stopped = error_log.stopped,
  changing = machines.changing,
  conclude = conclude,
  resume = resume,
  call_timed = call_timed,
})

return function()
  local timed = machines.timed and machines.timed.phase ~= "gone" and machines.timed.actor or nil
  scheduler.begin(timed)
  state_changes.persist(culprit, loop)
end
