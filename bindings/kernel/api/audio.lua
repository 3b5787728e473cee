-- `aggro.audio`, in the simulation and in the view.
local assets = require "kernel.mods.assets"
local namespace = require "kernel.base.namespace"
local native = require "kernel.native"
local validate = require "kernel.base.validate"

local audio = {
  music = nil, ---@type { mod: string, name: string, volume?: number, loop?: boolean }? the last asked for
}

-- Kept here, so that a menu works alike when nothing is listening.
local volumes = { master = 1, effects = 1, music = 1 }

---@param mod kernel.Mod
---@param name string
---@return string? path of a sound that can be played; any other is reported
function audio.sound_path(mod, name)
  return assets.load(mod, name, "sound", native.audio.load_sound)
end

---@param mod kernel.Mod
---@param on_play? fun(name: string, options?: table)
---@return table<string, function>
function audio.members(mod, on_play)
  local function play(name, options)
    validate.argument("audio.play", 1, "name", name, "string")
    local path = audio.sound_path(mod, name)
    native.audio.play(path, options)
    if path and on_play then on_play(name, options) end
  end
  local function music(name, options)
    validate.optional("audio.music", 1, "name", name, "string")
    native.audio.music(name and assets.load(mod, name, "music", native.audio.load_music), options)
    options = options or {}
    audio.music = name
      and { mod = mod.name, name = name, volume = options.volume, loop = options.loop }
  end
  return {
    play = native.guard.wrap_for_play("audio.play", play),
    music = native.guard.wrap_for_play("audio.music", music),
  }
end

---@param bus string
---@param value? number
---@return number
local function volume(bus, value)
  validate.argument("audio.volume", 1, "bus", bus, "string")
  if not volumes[bus] then
    local unknown = validate.unknown(bus, volumes)
    validate.fail(
      "audio.volume: there is no bus %s; the choices are master, effects, music",
      unknown
    )
  end
  if value ~= nil then
    native.audio.volume(bus, value)
    volumes[bus] = value
  end
  return volumes[bus]
end

---@param api table a mod's `aggro` in the view
---@param mod kernel.Mod
function audio.add_to_view(api, mod)
  local members = audio.members(mod)
  members.volume = native.guard.wrap_for_play("audio.volume", volume)
  api.audio = namespace.create("aggro.audio", members)
end

return audio
