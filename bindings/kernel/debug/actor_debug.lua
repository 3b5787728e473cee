-- The simulation's side of `aggro.debug`: what scripts tell the inspector, and its answers to the
-- view.
local authors = require "kernel.debug.authors"
local causes = require "kernel.sim.actors.causes"
local machines = require "kernel.sim.actors.state_machines"
local namespace = require "kernel.base.namespace"
local native = require "kernel.native"
local state_log = require "kernel.sim.actors.state_log"

local actor_debug = { answers = {} }

local sources = {} ---@type (string|false)[] filled anew for each answer

---@param actor aggro.Actor
---@return (string|false)[] # by index in its state log
function actor_debug.answers.sources(actor)
  local machine = machines.of[actor]
  for index = 1, state_log.count(machine) do
    sources[index] = causes.source(machine, index) or false
  end
  return sources
end

---@param actor aggro.Actor
---@return table
function actor_debug.answers.authors(actor)
  return authors.of(machines.of[actor].type_info)
end

---@param api table a mod's `aggro` in the simulation
function actor_debug.add_to_simulation(api)
  local inspect = native.inspect
  api.debug = namespace.create("aggro.debug", { note = inspect.note, score = inspect.score })
end

return actor_debug
