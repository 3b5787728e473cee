-- aggro model: finds what was asked for, and stands copies of it on a floor.
local actors = require "kernel.sim.actors.actors"
local assets = require "kernel.mods.assets"
local defining = require "kernel.sim.types.defining"
local driver = require "kernel.driver.driver"
local external = require "kernel.external.external"
local levels = require "kernel.sim.levels.levels"
local mods = require "kernel.mods.mods"
local modules = require "kernel.mods.modules"
local native = require "kernel.native"
local props = require "kernel.sim.types.props"
local types = require "kernel.sim.types.types"
local validate = require "kernel.base.validate"

local stage = {}

local vec3 = native.vec3
-- A model outside these sizes is shown at about a person's.
local SMALLEST, LARGEST, PERSON = 0.25, 12, 2

---@param name string
---@param what? string
---@return string path
function stage.locate(name, what)
  local path, problem = external.absolute(name)
  path = path or assets.find(mods.game, name)
  if path then return path end
  local is_asset = mods.named[name:match("^([%w_-]+):")] or name:find("^models/")
  error(is_asset and assets.missing(mods.game, name, what or "model") or problem, 0)
end

---@param name string
---@return boolean
function stage.is_type(name)
  return not name:find("[./]") and not external.absolute(name)
end

---A bare name may be any mod's, if the game has none of it.
---@param name string
---@return kernel.Type
local function find_type(name)
  for _, mod in ipairs(table.move(mods.list, 1, #mods.list, 2, { mods.game })) do
    local found = modules.definitions.types[mods.qualify(mod, name)]
    if found then return found end
  end
  return types.find(mods.game, name)
end

---The name that a driver would give a file, which must be there.
---@param name string
---@param what? string
---@return string
local function file_name(name, what)
  local path = stage.locate(name, what)
  if not what then validate.must(native.model.describe(path)) end
  return external.absolute(name) or mods.qualify(mods.game, name)
end

---@param request kernel.ModelRequest
---@param mod kernel.Mod
---@return kernel.Type
---@return table own the props that the command line adds to it
local function choose(request, mod)
  local name, own = request.operands[1], {}
  for i = 2, #request.operands do
    own.animations = own.animations or {}
    own.animations[i - 1] = file_name(request.operands[i])
  end
  own.texture = request.texture and file_name(request.texture, "texture")
  if stage.is_type(name) then return find_type(name), own end
  own.model, own.movement, own.zones = file_name(name), "none", true
  return types.find(mod, defining.define(mod, "aggro.actor", "subject").name), own
end

---@param mod kernel.Mod
---@param reach number
local function load_floor(mod, reach)
  local floor = { min = vec3(-reach, -1, -reach), max = vec3(reach, 0, reach), color = "#8b9096" }
  levels.load({ mod = mod, source = { boxes = { floor }, sun = vec3(0.4, 0.8, 0.6), fog = 2000 } })
end

---@param request kernel.ModelRequest
---@return kernel.ModelFacts facts at its own size
---@return fun(position: vec3, more: table): aggro.Actor spawn
---@return kernel.Mod
function stage.measure(request)
  local mod = driver.create("viewer", ".")
  local type_info, own = choose(request, mod)
  local function spawn(position, more)
    for key, value in next, own do
      more[key] = value
    end
    return actors.spawn(props.create(type_info, more, mod), position)
  end
  load_floor(mod, 10)
  local facts, problem = native.model.describe(spawn(vec3(0, 0, 0), {}))
  return validate.must(facts, ("%s: %s"):format(request.operands[1], problem)), spawn, mod
end

---@param request kernel.ModelRequest
function stage.run(request)
  local facts, spawn, mod = stage.measure(request)
  local size, scale = facts.max - facts.min, nil
  local longest = math.max(size.x, size.y, size.z, 1e-6)
  if not stage.is_type(request.operands[1]) and (longest < SMALLEST or longest > LARGEST) then
    scale = math.min(math.max(10 ^ math.floor(math.log(PERSON / longest, 10) + 0.5), 0.001), 1000)
  end
  local gap = math.max(size:flat():length(), 0.75 * size.y) * (scale or 1)
  -- One that is made round its origin would be half under the floor.
  local lift = facts.min.y < -0.1 * size.y and -facts.min.y * (scale or 1) or 0
  load_floor(mod, math.ceil(12 + gap * (request.frames + 1)))
  for i = 1, request.frames do
    local position = vec3(gap * (i - (request.frames + 1) / 2), lift, 0)
    spawn(position, { name = "viewed " .. i, yaw = request.yaw, scale = scale })
  end
  external.tick() -- in which a type attaches its weapons, and hides what it does not use
end

return stage
