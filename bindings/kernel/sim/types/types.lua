-- Types: defining, extending and patching them, and finding what is wrong with one.
local defaults = require "kernel.base.defaults"
local inherit = require "kernel.sim.types.inherit"
local mods = require "kernel.mods.mods"
local modules = require "kernel.mods.modules"
local native = require "kernel.native"
local places = require "kernel.base.places"
local plain = require "kernel.base.plain"
local problems = require "kernel.base.problems"
local script_files = require "kernel.base.script_files"
local validate = require "kernel.base.validate"

---@class kernel.Type
---@field name string
---@field mod kernel.Mod
---@field type { name: string, props: table, states: table, on: table, super?: table } what mods hold
---@field where kernel.Place
---@field files string[] those that define or patch it
---@field authors { mod: kernel.Mod, model: any, where: kernel.Place, before?: table }[] each, and how it found it
---@field lineage table<string, true> its name and its ancestors'
---@field spans integer[] its build's
---@field parent? kernel.Type
---@field inherited? table<string, kernel.Inherited>
---@field feels_touch? boolean
---@field exposed? boolean a driver holds it, and may change it at any time
---@field readable? table what its actors' props fall back on, once it has an actor
---@field noted? table what it was like when it was last checked

local types = {
  keep_outlines = false, -- even of what a type inherits; a patch always keeps one
}

local CALLBACKS = { enter = true, update = true, run = true, exit = true }
local STATE_KEYS = { enter = true, update = true, run = true, exit = true, on = true }

---A parent may be in a file that has yet to run.
---@param mod kernel.Mod
---@param name string
local function run_files_until(mod, name)
  local definitions = modules.definitions
  local ending = "/" .. name:match(":(.*)") .. ".lua"
  for _, likely in ipairs({ true, false }) do
    for _, path in ipairs(definitions.waiting or {}) do
      if definitions.types[name] then return end
      if not definitions.modules[path] and (not likely or path:sub(-#ending) == ending) then
        modules.run(mod, path)
      end
    end
  end
end

---@param mod kernel.Mod
---@param name string
---@return kernel.Type
function types.find(mod, name)
  local full = mods.qualify(mod, name)
  if not modules.definitions.types[full] and mods.split(mod, name) == mod.name then
    run_files_until(mod, full)
  end
  local type_info = modules.definitions.types[full]
  local owner = mods.split(mod, name)
  if
    not type_info
    and modules.definitions.waiting
    and mods.named[owner]
    and not modules.definitions.envs[mods.named[owner]]
  then
    validate.fail('there is no type "%s" yet; add "%s" to the dependencies in mod.lua', name, owner)
  end
  if not type_info then
    validate.fail("there is no type %s", validate.unknown(name, modules.definitions.types))
  end
  return type_info
end

---@param type_info kernel.Type
---@param mod kernel.Mod
local function note_author(type_info, mod)
  local module = modules.calling()
  if module and not mod.driver then table.insert(type_info.files, module.path) end
  table.insert(type_info.authors, {
    mod = mod,
    model = type_info.type.props.model,
    where = places.caller() or places.at(mod.name),
    before = (types.keep_outlines or type_info.authors[1]) and types.outline(type_info) or nil,
  })
  type_info.exposed = type_info.exposed or mod.driver
end

---@param mod kernel.Mod
---@param call string
---@param name string
---@param props? table
---@return table
function types.define(mod, call, name, props)
  validate.argument(call, 1, "name", name, "string")
  validate.optional(call, 2, "props", props, "table")
  local owner, bare = mods.split(mod, name)
  if owner ~= mod.name then
    validate.fail('%s: a mod names only its own types; to change "%s", use aggro.patch', call, name)
  end
  if not bare:find("^[^%s:]+$") then
    validate.refuse(call, 1, "name", name, "a name without spaces or colons")
  end
  name, props = mods.qualify(mod, name), props or {}
  local earlier = modules.definitions.types[name]
  if earlier then validate.fail("%s is already defined, at %s", name, earlier.where.label) end
  if props.extends ~= nil and type(props.extends) ~= "string" then
    validate.fail('%s: "extends" must be the name of a type', name)
  end

  local defined = { name = name, props = setmetatable({}, defaults.meta), states = {}, on = {} }
  local type_info = {
    name = name,
    mod = mod,
    type = defined,
    where = places.caller() or places.at(mod.name),
    files = {},
    authors = {},
    lineage = {},
    spans = modules.definitions.spans,
  }
  if props.extends then inherit.update(type_info, types.find(mod, props.extends)) end
  type_info.lineage = plain.shallow(type_info.parent and type_info.parent.lineage or {})
  type_info.lineage[name] = true
  note_author(type_info, mod)
  for key, value in native.pairs(props) do
    defined.props[key] = plain.copy(value)
    if type_info.parent then inherit.disown(type_info, key) end
  end
  local is_enemy = call == "aggro.enemy"
  if is_enemy and not props.team and defined.props.team == "neutral" then
    defined.props.team = nil
  end
  defined.props.team = defined.props.team or (is_enemy and "enemy" or "neutral")
  if defined.props.senses == nil and (is_enemy or defined.props.team == "enemy") then
    defined.props.senses = { "player" }
  end
  types.add(type_info)
  return defined
end

---@param type_info kernel.Type
function types.add(type_info)
  modules.definitions.types[type_info.name] = type_info
  table.insert(modules.definitions.type_order, type_info)
end

---@param type_info kernel.Type
function types.drop(type_info)
  local definitions = modules.definitions
  definitions.types[type_info.name] = nil
  table.insert(definitions.dropped, type_info)
  for i = #definitions.type_order, 1, -1 do
    if definitions.type_order[i] == type_info then table.remove(definitions.type_order, i) end
  end
end

---A copy of all that a mod can change in a type.
---@param type_info kernel.Type
---@return table
function types.outline(type_info)
  return plain.copy({
    plain.shallow(type_info.type.props),
    type_info.type.states,
    type_info.type.on,
  })
end

---@param mod kernel.Mod
---@param name string
---@return table
function types.patch(mod, name)
  validate.argument("aggro.patch", 1, "name", name, "string")
  local type_info = types.find(mod, name)
  for key, value in next, type_info.readable and type_info.type.props or {} do
    if native.read_only.contents(value) then type_info.type.props[key] = plain.copy(value) end
  end
  type_info.readable = nil
  note_author(type_info, mod)
  return type_info.type
end

---For a name that the user typed. A bare one may be any mod's, and the last to load has it.
---@param name string
---@return kernel.Type
function types.typed(name)
  local all, owner = modules.definitions.types, mods.split(mods.game, name)
  for i = #mods.list, 1, -1 do
    local type_info = all[mods.qualify(mods.list[i], name)]
    if type_info then return type_info end
  end
  local advice = mods.named[owner] and "" or ("; give the mod %s with --mod"):format(owner)
  error("there is no type " .. validate.unknown(name, all) .. advice, 0)
end

---@param type_info kernel.Type
---@param name string
---@return string # an error's text
function types.no_such_state(type_info, name)
  local unknown = validate.unknown(name, type_info.type.states)
  return ("%s has no state %s"):format(type_info.name:match(":(.*)"), unknown)
end

---@return string[]
function types.names()
  local names = {}
  for name in native.pairs(modules.definitions.types) do
    table.insert(names, name)
  end
  return names
end

---The mod that wrote the type's `model`, to which a bare name belongs.
---@param type_info kernel.Type
---@return kernel.Mod
function types.model_author(type_info)
  for i = #type_info.authors, 1, -1 do
    local author, inherited =
      type_info.authors[i], type_info.parent and type_info.inherited.props.values.model
    if inherited == type_info.type.props.model then break end
    if author.model ~= type_info.type.props.model or i == 1 then return author.mod end
  end
  return type_info.parent and types.model_author(type_info.parent) or type_info.mod
end

---@param type_info kernel.Type
---@param label string
---@param value any
---@param kind string
local function expect(type_info, label, value, kind)
  if type(value) == kind then return end
  local text = ("%s: %s must be a %s, not %s"):format(
    type_info.name,
    label,
    kind,
    validate.show(value)
  )
  problems.raise(problems.at(type_info.where, text))
end

---@param type_info kernel.Type
---@param label string
---@param handlers table
local function check_handlers(type_info, label, handlers)
  expect(type_info, label, handlers, "table")
  for name, handler in native.pairs(handlers) do
    expect(type_info, label .. "." .. native.tostring(name), handler, "function")
  end
  type_info.feels_touch = type_info.feels_touch
    or handlers.touched ~= nil
    or handlers.untouched ~= nil
end

---@param type_info kernel.Type
---@param name string
---@param state table
local function check_state(type_info, name, state)
  local label = "states." .. native.tostring(name)
  expect(type_info, label, state, "table")
  for key, value in native.pairs(state) do
    if CALLBACKS[key] then expect(type_info, label .. "." .. key, value, "function") end
    -- A state may hold what else it likes, but not a misspelt callback.
    if
      not STATE_KEYS[key]
      and type(key) == "string"
      and type(value) == "function"
      and native.suggest(key, STATE_KEYS)
    then
      local text = ("%s: a state has no %s"):format(
        type_info.name,
        validate.unknown(key, STATE_KEYS)
      )
      problems.raise(problems.at(script_files.place_of_word(value, key), text))
    end
  end
  if state.on ~= nil then check_handlers(type_info, label .. ".on", state.on) end
end

---Takes in the parent's patches, and fails if the states or handlers are not well formed.
---@param type_info kernel.Type
function types.settle(type_info)
  expect(type_info, "props", type_info.type.props, "table")
  expect(type_info, "states", type_info.type.states, "table")
  expect(type_info, "on", type_info.type.on, "table")
  debug.setmetatable(type_info.type.props, defaults.meta)
  if type_info.parent then inherit.update(type_info, type_info.parent) end
  type_info.feels_touch, type_info.readable = false, nil
  check_handlers(type_info, "on", type_info.type.on)
  for name, state in native.pairs(type_info.type.states) do
    check_state(type_info, name, state)
  end
end

return types
