-- A level's `classes`: which types stand for another game's classes of entity.
local mods = require "kernel.mods.mods"
local native = require "kernel.native"
local plain = require "kernel.base.plain"
local validate = require "kernel.base.validate"

---By class. False leaves that class without a meaning.
---@alias kernel.Classes table<string, { type: string, props: table }|false>

local classes = {}

---@param label string
---@param mod kernel.Mod to which a bare name belongs
---@param class any
---@param value any
---@return table|false
local function entry(label, mod, class, value)
  if type(value) == "string" then value = { type = value } end
  local is_sound = value == false or type(value) == "table" and type(value.type) == "string"
  if type(class) ~= "string" or not is_sound then
    local problem = '%s: "classes" must be like { monster_dog = "wolf" }; %s is %s'
    validate.fail(problem, label, validate.show(class), validate.show(value))
  end
  if not value then return false end
  validate.fields(("%s: classes.%s"):format(label, class), value, { type = true, props = "table" })
  return { type = mods.qualify(mod, value.type), props = plain.copy(value.props or {}) }
end

---@param all kernel.Classes
---@param label string
---@param mod kernel.Mod
---@param values? table
local function add(all, label, mod, values)
  for class, value in native.pairs(values or {}) do
    all[class] = entry(label, mod, class, value)
  end
end

---@param text any a worldspawn's, such as "monster_dog=wolf func_door=false"
---@param path string
---@return table
local function parse(text, path)
  local values = {}
  for word in (type(text) == "string" and text:gsub("%s*=%s*", "=") or ""):gmatch("[^%s,;]+") do
    local class, name = word:match("^([^=]+)=([^=]+)$")
    if class then
      values[class] = name ~= "false" and name
    else
      local warning = 'warning: %s: %s in "classes" is ignored: write it as monster_dog=wolf'
      native.log(warning:format(path, validate.show(word)))
    end
  end
  return values
end

---A mod may keep data of its own under this name, so only what looks like a class is taken.
---@param mod kernel.Mod
---@return table
local function of_manifest(mod)
  local values, given = {}, mod.manifest.classes
  for class, value in native.pairs(type(given) == "table" and given or {}) do
    local names_type = type(value) == "string" or type(value) == "table" and value.type
    if type(class) == "string" and (value == false or names_type) then values[class] = value end
  end
  return values
end

---The mod's, then the map's, then those of the Lua level round it. A file that is in no mod gets
---every mod's.
---@param draft kernel.Draft
---@param path string the map's
---@param keys table its worldspawn's
---@param level table
---@return kernel.Classes
function classes.of(draft, path, keys, level)
  local all, owner = {}, mods.named[path:match("^[^/]*")]
  for _, mod in ipairs(mods.list) do
    if not owner or mod == owner or mod == draft.mod then
      add(all, mod.name .. "/mod.lua", mod, of_manifest(mod))
    end
  end
  add(all, path, owner or draft.mod, parse(keys.classes, path))
  add(all, draft.label, draft.mod, level.classes)
  return all
end

return classes
