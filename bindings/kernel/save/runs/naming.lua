-- What the mods' files define is named in a save, and not copied. Its name is the way to it, such as
-- { "type", "m:wolf", "field", "states", "field", "hunt", "field", "run", "upvalue", "howl" }.
local mods = require "kernel.mods.mods"
local modules = require "kernel.mods.modules"
local native = require "kernel.native"
local plain = require "kernel.base.plain"
local stdlib = require "kernel.mods.stdlib"

local naming = {}

local age, contents = native.age, native.read_only.contents
local OBJECTS = { table = true, ["function"] = true, thread = true }
local KEYS = { string = true, number = true, boolean = true }

---@class kernel.Name the last step of a way
---@field from? kernel.Name
---@field step string
---@field key any
---@field value? any

---@class kernel.NameIndex
---@field names table<any, kernel.Name> by object, and by the id of each upvalue
---@field avoid table<any, any> what it leaves to another index

---@return table<string, function> # what a script can hold, and no global leads to
function naming.builtins()
  local found = plain.shallow(stdlib.ITERATORS)
  local _, vec3_methods = debug.getupvalue(debug.getmetatable(native.vec3()).__index, 1)
  for prefix, methods in next, { ["actor:"] = native.actor_methods, ["vec3:"] = vec3_methods } do
    for name, method in next, methods do
      if type(method) == "function" then found[prefix .. name] = method end
    end
  end
  return found
end

---@param value any
---@return boolean
function naming.is_from_file(value)
  return type(value) == "function" and debug.getinfo(value, "S").source:sub(1, 1) == "@"
end

---@param value table
---@return table? # unless it is hidden from scripts
function naming.metatable_of(value)
  local meta = debug.getmetatable(value)
  return meta and rawget(meta, "__metatable") == nil and meta or nil
end

---@param value any
---@param spans integer[] the first and last age of each time that files were running
---@return boolean
local function is_defined(value, spans)
  local made = age(value)
  if contents(value) or type(value) == "function" and made < spans[1] then return true end
  for i = 1, #spans, 2 do
    if spans[i] <= made and made <= spans[i + 1] then return true end
  end
  return false
end

---Names all that the roots lead to, each by a shortest way. What play has made is left out.
---@param index kernel.NameIndex
---@param waiting kernel.Name[] the roots
---@param spans integer[]
local function add_names(index, waiting, spans)
  local names = index.names
  local function add(from, step, key, value)
    if not OBJECTS[type(value)] or names[value] or index.avoid[value] then return end
    if not is_defined(value, spans) then return end
    names[value] = { from = from, step = step, key = key, value = value }
    waiting[#waiting + 1] = names[value]
  end
  for _, root in ipairs(waiting) do
    names[root.value] = names[root.value] or root
  end
  for _, name in ipairs(waiting) do
    local value = name.value
    if type(value) == "table" then
      local held = {}
      for key, item in next, contents(value) or value do
        if KEYS[type(key)] and OBJECTS[type(item)] then held[key] = item end
      end
      for key, item in native.pairs(held) do
        add(name, "field", key, item)
      end
      add(name, "metatable", true, naming.metatable_of(value))
    end
    for i = 1, naming.is_from_file(value) and debug.getinfo(value, "u").nups or 0 do
      local id = debug.upvalueid(value, i)
      local key, item = debug.getupvalue(value, i)
      names[id] = names[id] or { from = name, step = "upvalue", key = key }
      add(name, "upvalue", key, item)
    end
  end
end

---@return kernel.Name[]
local function shared_roots()
  local roots = { { step = "builtins", key = true, value = naming.builtins() } }
  for _, mod in ipairs(mods.list) do
    local env = modules.definitions.envs[mod]
    if env then table.insert(roots, { step = "globals", key = mod.name, value = env }) end
  end
  for path, module in native.pairs(modules.definitions.modules) do
    local root = { step = "module", key = path, value = module.value }
    if OBJECTS[type(module.value)] then table.insert(roots, root) end
  end
  return roots
end

---@return kernel.Name[]
local function type_roots()
  local roots = {}
  for i, type_info in ipairs(modules.definitions.type_order) do
    roots[i] = { step = "type", key = type_info.name, value = type_info.type }
  end
  return roots
end

---@param name kernel.Name
---@return any[]
local function way_to(name)
  local steps, way = {}, {}
  while name do
    steps[#steps + 1] = name
    name = name.from
  end
  for i = #steps, 1, -1 do
    way[#way + 1], way[#way + 2] = steps[i].step, steps[i].key
  end
  return way
end

---Gives the way to an object or an upvalue, or nil if it was made in play.
---@alias kernel.Namer fun(value: any, closure?: function): any[]?

---For one save. The way through an actor's own `run` is preferred, since no other edit breaks it.
---@return fun(type_info: kernel.Type, state: string, body: function, spans: integer[]): kernel.Namer
function naming.begin()
  local roots, avoid, indexes = shared_roots(), {}, {}
  for _, root in ipairs(roots) do
    avoid[root.value] = true
  end
  local function look_in(which, value)
    if not indexes[which] then
      indexes[which] = { names = {}, avoid = which == "types" and indexes.shared.names or {} }
      add_names(
        indexes[which],
        which == "types" and type_roots() or roots,
        modules.definitions.spans
      )
    end
    return indexes[which].names[value]
  end
  return function(type_info, state, body, spans)
    local type_root = { step = "type", key = type_info.name, value = type_info.type }
    local run =
      { from = { from = type_root, step = "field", key = "states" }, step = "field", key = state }
    local own = { names = { [type_info.type] = type_root }, avoid = avoid }
    add_names(own, { { from = run, step = "field", key = "run", value = body } }, spans)
    add_names(own, { type_root }, spans)
    return function(value, closure)
      local name = own.names[value] or look_in("shared", value)
      if name then return way_to(name) end
      local code = closure or value
      if not (naming.is_from_file(code) and is_defined(code, modules.definitions.spans)) then
        return nil
      end
      name = look_in("types", value) -- which may be thousands, so they come last
      return name and way_to(name)
    end
  end
end

return naming
