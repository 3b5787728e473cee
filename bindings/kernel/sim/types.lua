-- Types: defining, extending and patching them, and finding what is wrong with one.
local defaults = require "kernel.base.defaults"
local inherit = require "kernel.sim.inherit"
local mods = require "kernel.mods.mods"
local modules = require "kernel.mods.modules"
local native = require "kernel.native"
local plain = require "kernel.base.plain"
local validate = require "kernel.base.validate"

---@class kernel.Type
---@field name string
---@field mod kernel.Mod
---@field type { name: string, props: table, states: table, on: table, super?: table } what mods hold
---@field where string
---@field files string[] those that define or patch it
---@field authors { mod: kernel.Mod, model: any, where: string, before?: table }[] each, and how it found it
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
  local build = modules.build
  local ending = "/" .. name:match(":(.*)") .. ".lua"
  for _, likely in ipairs({ true, false }) do
    for _, path in ipairs(build.waiting or {}) do
      if build.types[name] then return end
      if not build.modules[path] and (not likely or path:sub(-#ending) == ending) then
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
  if not modules.build.types[full] and mods.split(mod, name) == mod.name then
    run_files_until(mod, full)
  end
  local record = modules.build.types[full]
  local owner = mods.split(mod, name)
  if
    not record
    and modules.build.waiting
    and mods.named[owner]
    and not modules.build.envs[mods.named[owner]]
  then
    validate.fail('there is no type "%s" yet; add "%s" to the dependencies in mod.lua', name, owner)
  end
  if not record then
    validate.fail("there is no type %s", validate.unknown(name, modules.build.types))
  end
  return record
end

---@param record kernel.Type
---@param mod kernel.Mod
local function note_author(record, mod)
  local module = modules.calling()
  if module and not mod.driver then table.insert(record.files, module.path) end
  table.insert(record.authors, {
    mod = mod,
    model = record.type.props.model,
    where = validate.where(),
    before = (types.keep_outlines or record.authors[1]) and types.outline(record) or nil,
  })
  record.exposed = record.exposed or mod.driver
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
  local earlier = modules.build.types[name]
  if earlier then validate.fail("%s is already defined, at %s", name, earlier.where) end
  if props.extends ~= nil and type(props.extends) ~= "string" then
    validate.fail('%s: "extends" must be the name of a type', name)
  end

  local defined = { name = name, props = setmetatable({}, defaults.meta), states = {}, on = {} }
  local record = {
    name = name,
    mod = mod,
    type = defined,
    where = validate.where(),
    files = {},
    authors = {},
    lineage = {},
    spans = modules.build.spans,
  }
  if props.extends then inherit.update(record, types.find(mod, props.extends)) end
  record.lineage = plain.shallow(record.parent and record.parent.lineage or {})
  record.lineage[name] = true
  note_author(record, mod)
  for key, value in native.pairs(props) do
    defined.props[key] = plain.copy(value)
    if record.parent then inherit.disown(record, key) end
  end
  local is_enemy = call == "aggro.enemy"
  if is_enemy and not props.team and defined.props.team == "neutral" then
    defined.props.team = nil
  end
  defined.props.team = defined.props.team or (is_enemy and "enemy" or "neutral")
  if defined.props.senses == nil and (is_enemy or defined.props.team == "enemy") then
    defined.props.senses = { "player" }
  end
  types.add(record)
  return defined
end

---@param record kernel.Type
function types.add(record)
  modules.build.types[record.name] = record
  table.insert(modules.build.type_order, record)
end

---@param record kernel.Type
function types.drop(record)
  local build = modules.build
  build.types[record.name] = nil
  table.insert(build.dropped, record)
  for i = #build.type_order, 1, -1 do
    if build.type_order[i] == record then table.remove(build.type_order, i) end
  end
end

---A copy of all that a mod can change in a type.
---@param record kernel.Type
---@return table
function types.outline(record)
  return plain.copy({ plain.shallow(record.type.props), record.type.states, record.type.on })
end

---@param mod kernel.Mod
---@param name string
---@return table
function types.patch(mod, name)
  validate.argument("aggro.patch", 1, "name", name, "string")
  local record = types.find(mod, name)
  for key, value in next, record.readable and record.type.props or {} do
    if native.read_only.contents(value) then record.type.props[key] = plain.copy(value) end
  end
  record.readable = nil
  note_author(record, mod)
  return record.type
end

---For a name that the user typed. A bare one may be any mod's, and the last to load has it.
---@param name string
---@return kernel.Type
function types.typed(name)
  local all, owner = modules.build.types, mods.split(mods.game, name)
  for i = #mods.list, 1, -1 do
    local record = all[mods.qualify(mods.list[i], name)]
    if record then return record end
  end
  local advice = mods.named[owner] and "" or ("; give the mod %s with --mod"):format(owner)
  error("there is no type " .. validate.unknown(name, all) .. advice, 0)
end

---@return string[]
function types.names()
  local names = {}
  for name in native.pairs(modules.build.types) do
    table.insert(names, name)
  end
  return names
end

---The mod that wrote the type's `model`, to which a bare name belongs.
---@param record kernel.Type
---@return kernel.Mod
function types.model_author(record)
  for i = #record.authors, 1, -1 do
    local author, inherited =
      record.authors[i], record.parent and record.inherited.props.values.model
    if inherited == record.type.props.model then break end
    if author.model ~= record.type.props.model or i == 1 then return author.mod end
  end
  return record.parent and types.model_author(record.parent) or record.mod
end

---@param record kernel.Type
---@param label string
---@param value any
---@param kind string
local function expect(record, label, value, kind)
  if type(value) ~= kind then
    error(
      validate.at(
        record.where,
        ("%s: %s must be a %s, not %s"):format(record.name, label, kind, validate.show(value))
      ),
      0
    )
  end
end

---@param record kernel.Type
---@param label string
---@param handlers table
local function check_handlers(record, label, handlers)
  expect(record, label, handlers, "table")
  for name, handler in native.pairs(handlers) do
    expect(record, label .. "." .. native.tostring(name), handler, "function")
  end
  record.feels_touch = record.feels_touch or handlers.touched ~= nil or handlers.untouched ~= nil
end

---@param record kernel.Type
---@param name string
---@param state table
local function check_state(record, name, state)
  local label = "states." .. native.tostring(name)
  expect(record, label, state, "table")
  for key, value in native.pairs(state) do
    if CALLBACKS[key] then expect(record, label .. "." .. key, value, "function") end
    -- A state may hold what else it likes, but not a misspelt callback.
    if
      not STATE_KEYS[key]
      and type(key) == "string"
      and type(value) == "function"
      and native.suggest(key, STATE_KEYS)
    then
      error(
        ("%s: %s: a state has no %s"):format(
          modules.place_of_word(value, key),
          record.name,
          validate.unknown(key, STATE_KEYS)
        ),
        0
      )
    end
  end
  if state.on ~= nil then check_handlers(record, label .. ".on", state.on) end
end

---Takes in the parent's patches, and fails if the states or handlers are not well formed.
---@param record kernel.Type
function types.settle(record)
  expect(record, "props", record.type.props, "table")
  expect(record, "states", record.type.states, "table")
  expect(record, "on", record.type.on, "table")
  debug.setmetatable(record.type.props, defaults.meta)
  if record.parent then inherit.update(record, record.parent) end
  record.feels_touch, record.readable = false, nil
  check_handlers(record, "on", record.type.on)
  for name, state in native.pairs(record.type.states) do
    check_state(record, name, state)
  end
end

return types
