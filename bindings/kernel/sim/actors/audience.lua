-- Who gets an `emit`. In a crowd, it goes only to those that could do something with it.
local machines = require "kernel.sim.actors.state_machines"
local modules = require "kernel.mods.modules"
local native = require "kernel.native"

local CROWD = 256 -- actors

local audience = {}

---@return boolean
local function is_crowded()
  return machines.count > CROWD
end

---@param type_info? kernel.Type
---@param name string
---@return boolean
local function may_handle(type_info, name)
  return type_info ~= nil and (type_info.handles_any or type_info.handles[name] == true)
end

---@param name string
---@return boolean # false only if nobody in the level would be chosen
local function is_wanted(name)
  if machines.ever_awaited[name] then return true end
  for type_name in next, machines.counts do
    if may_handle(modules.definitions.types[type_name], name) then return true end
  end
  return false
end

---@param name string
---@param sender? aggro.Actor who does not hear itself
---@param radius? number round the sender; with no sender, everyone is in range
---@return aggro.Actor[]
function audience.of(name, sender, radius)
  local hearers, crowded = {}, is_crowded()
  if sender and not radius or crowded and not is_wanted(name) then return hearers end
  for _, actor in
    ipairs(sender and native.world.near(sender, radius, true) or native.world.actors())
  do
    local machine = crowded and machines.of[actor]
    local cares = not machine
      or may_handle(machine.type_info, name)
      or machine.awaited and machine.awaited.name == name
    if cares and actor ~= sender and actor:alive() then hearers[#hearers + 1] = actor end
  end
  return hearers
end

return audience
