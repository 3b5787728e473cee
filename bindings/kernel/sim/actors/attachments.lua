-- The methods of an actor that name a model, and whose such a name is.
local actors = require "kernel.sim.actors.actors"
local assets = require "kernel.mods.assets"
local modules = require "kernel.mods.modules"
local native = require "kernel.native"
local types = require "kernel.sim.types.types"
local validate = require "kernel.base.validate"

---@type table<string, fun(machine: kernel.StateMachine, ...: any): any>
local attachments = {}

---A library is often handed a name by another mod. So if the caller has no such file, the mods that
---wrote the actor's type are asked, the latest first.
---@param machine? kernel.StateMachine
---@param name string
---@return kernel.Mod
local function owner_of(machine, name)
  local caller = modules.calling_mod()
  if assets.find(caller, name) then return caller end
  return types.author_with_asset(machine and machine.type_info, name) or caller
end

function attachments.attach(machine, model, socket, placement)
  validate.optional("actor:attach", 1, "model", model, "string")
  local path = model and assets.model(owner_of(machine, model), model)
  native.attach(machine.actor, path, socket, placement)
end

actors.add_methods(attachments)

return { owner_of = owner_of }
