-- What the simulation asks to be heard, and the log of it that specs read.
local actors = require "kernel.sim.actors.actors"
local assets = require "kernel.mods.assets"
local attachments = require "kernel.sim.actors.attachments"
local audio = require "kernel.api.audio"
local events = require "kernel.sim.actors.events"
local levels = require "kernel.sim.levels.levels"
local namespace = require "kernel.base.namespace"
local native = require "kernel.native"
local validate = require "kernel.base.validate"

local MOST_LOGGED = 10000

local sounds = {}

---@param name string
---@param options? table
---@param actor? aggro.Actor
local function note(name, options, actor)
  local log = events.sounds
  if not log or #log >= MOST_LOGGED then return end
  options = options or {}
  local place = actor or options.position
  log[#log + 1] = {
    name = name,
    [native.kind(place) == "actor" and "actor" or "position"] = place,
    range = options.range or 20,
    volume = options.volume or 1,
    pitch = options.pitch,
    tick = native.world.tick(),
  }
end

---A level may name a sound of its own in the props of another mod's type.
---@param machine kernel.StateMachine
---@param name string
---@return kernel.Mod
local function owner_of(machine, name)
  local owner, level_mod = attachments.owner_of(machine, name), levels.current.mod
  if assets.find(owner, name) or not level_mod then return owner end
  return assets.find(level_mod, name) and level_mod or owner
end

---@type table<string, fun(machine: kernel.StateMachine, ...: any): any>
local methods = {}

function methods.sound(machine, name, options)
  validate.argument("actor:sound", 1, "name", name, "string")
  local path = audio.sound_path(owner_of(machine, name), name)
  native.sound(machine.actor, path, options)
  if path then note(name, options, machine.actor) end
end

actors.add_methods(methods)

---@param api table a mod's `aggro` in the simulation
---@param mod kernel.Mod
function sounds.add_to_simulation(api, mod)
  api.audio = namespace.create("aggro.audio", audio.members(mod, note))
end

return sounds
