-- The hash of all that two runs must agree on: the world, and the scripts' data and streams.
local events = require "kernel.sim.actors.events"
local levels = require "kernel.sim.levels.levels"
local machines = require "kernel.sim.actors.state_machines"
local mods = require "kernel.mods.mods"
local native = require "kernel.native"
local plain = require "kernel.base.plain"

---A load queues `reloaded`, and must leave the hash as it was saved.
---@return kernel.Waiting
local function waiting_events()
  local waiting, queue = events.waiting(), {}
  for _, queued in ipairs(waiting.queue) do
    if queued.event.name ~= "reloaded" then table.insert(queue, queued) end
  end
  waiting.queue = queue
  return waiting
end

---@param driver kernel.Mod
---@return string
return function(driver)
  local hash, visited = native.world.hash(), {}
  for _, machine in ipairs(machines.list) do
    if machine.phase ~= "gone" then
      local actor = machine.actor
      hash = plain.hash(hash, {
        machine.type_info.name,
        machine.state_name or false,
        machine.since,
        machine.own,
        actor.data,
        actor.state_data,
      }, visited)
    end
  end
  local drivers = { driver }
  for _, mod in ipairs(table.move(mods.list, 1, #mods.list, #drivers + 1, drivers)) do
    local held = { native.stream_state(mod.stream), mod.storage, levels.data[mod.name] or {} }
    if not mods.is_idle_library(mod, held[3]) then hash = plain.hash(hash, held, visited) end
  end
  if levels.start_data() then hash = native.hash(hash, levels.start_data()) end
  return ("%016x"):format(plain.hash(hash, waiting_events(), visited))
end
