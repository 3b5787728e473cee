-- The scripts' part of a tick's digest, by which a replay finds where it differs.
local levels = require "kernel.sim.levels.levels"
local machines = require "kernel.sim.actors.state_machines"
local mods = require "kernel.mods.mods"
local native = require "kernel.native"
local plain = require "kernel.base.plain"

local tape = native.tape

local digests = {}

local STATE, DATA, MODS = 0, 1, 2

---@param digest lightuserdata
function digests.add_scripts(digest)
  for _, machine in ipairs(machines.list) do
    if machine.phase ~= "gone" then
      local actor, id = machine.actor, machine.actor:id()
      tape.digest(digest, STATE, id, native.hash(0, machine.state_name))
      tape.digest(digest, DATA, id, plain.hash(0, { actor.data, actor.state_data }, {}))
    end
  end
  for i, mod in ipairs(mods.list) do
    local held = { native.stream_state(mod.stream), mod.storage, levels.data[mod.name] or {} }
    tape.digest(digest, MODS, i, plain.hash(0, held, {}))
  end
end

---@param id integer as a digest has it, or 0
---@param is_mod boolean
---@return string
function digests.name_of(id, is_mod)
  if is_mod then return mods.list[id] and "the mod " .. mods.list[id].name or "several mods" end
  for _, machine in ipairs(machines.list) do
    if machine.phase ~= "gone" and machine.actor:id() == id then return tostring(machine.actor) end
  end
  return id == 0 and "several actors" or ("actor #%d"):format(id)
end

return digests
