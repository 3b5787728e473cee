-- The props `animations`, `bones`, `texture`, `model_yaw` and `fit_model`, which vary a model. A mod
-- may keep data of its own under those names, so a value of another shape is left alone.
local assets = require "kernel.mods.assets"
local error_log = require "kernel.base.error_log"
local native = require "kernel.native"
local places = require "kernel.base.places"
local problems = require "kernel.base.problems"
local types = require "kernel.sim.types.types"
local validate = require "kernel.base.validate"

---@class kernel.Recipe
---@field [integer] string the path of a file of clips
---@field [string] any the name of a node, by humanoid part
---@field texture? string a path
---@field yaw? number
---@field size? vec3

---@alias kernel.Complaint fun(key: string, message: string, level: "error"|"warning"|"hint")

local variants = {}

local PARTS = native.bone_names()

---@param value any
---@param kind "model"|"image"
---@return boolean
local function names_file(value, kind)
  return type(value) == "string" and not value:find("%z") and native.files.holds(value) == kind
end

---A bare name is of the mod that set the prop, or else of the last to write the type that has it.
---@param prop_set kernel.PropSet
---@param key string
---@param name string
---@return kernel.Mod
local function owner_of(prop_set, key, name)
  local setter = rawget(prop_set.own, key) and prop_set.file_authors and prop_set.file_authors[key]
  if setter and assets.find(setter, name) then return setter end
  local authors = prop_set.type_info.authors
  return types.author_with_asset(prop_set.type_info, name) or setter or authors[#authors].mod
end

---@param prop_set kernel.PropSet
---@param key string
---@return kernel.Place
local function place_of(prop_set, key)
  return rawget(prop_set.own, key) and places.caller() or prop_set.type_info.where
end

---@param prop_set kernel.PropSet
---@param recipe kernel.Recipe
---@param complain kernel.Complaint
local function add_animations(prop_set, recipe, complain)
  local names = prop_set.props.animations
  if names_file(names, "model") then
    complain("animations", ('it must be a list, such as { "%s" }'):format(names), "warning")
  end
  for key, name in pairs(type(names) == "table" and names or {}) do
    if type(key) == "string" and names_file(name, "model") then
      complain("animations", ('it must be a list, such as { "%s" }'):format(name), "hint")
      break
    end
  end
  for _, name in ipairs(type(names) == "table" and names or {}) do
    if names_file(name, "model") then
      local mod = owner_of(prop_set, "animations", name)
      recipe[#recipe + 1] = assets.model(mod, name, place_of(prop_set, "animations"))
    elseif type(name) == "string" and name:find("/") then
      complain("animations", ("%s is not a model's file"):format(validate.show(name)), "hint")
    end
  end
end

---@param path string
---@return table<string, true>
local function nodes_of(path)
  local memo = assets.memo("nodes")
  if not memo[path] then
    memo[path] = {}
    for _, socket in ipairs(assert(native.outline(path)).sockets) do
      memo[path][socket.name] = true
    end
  end
  return memo[path]
end

---@param bones any
---@param path string
---@param recipe kernel.Recipe
---@param complain kernel.Complaint
local function add_bones(bones, path, recipe, complain)
  if type(bones) ~= "table" then return end
  local nodes = nodes_of(path)
  for part, node in pairs(bones) do
    if PARTS[part] and nodes[node] then
      recipe[part] = node
    elseif PARTS[part] and type(node) == "string" then
      complain("bones", "the model has no node " .. validate.unknown(node, nodes), "warning")
    elseif type(part) == "string" and nodes[node] then
      complain("bones", "a humanoid has no part " .. validate.unknown(part, PARTS), "warning")
    end
  end
end

---@param path string
---@param key string the prop to blame
---@param recipe kernel.Recipe
---@param complain kernel.Complaint
---@return string
local function vary(path, key, recipe, complain)
  if next(recipe) == nil then return path end
  local variant, problem = native.vary_model(path, recipe)
  if problem then complain(key, problem, key == "animations" and "error" or "hint") end
  return variant
end

---@param values table props
---@return vec3? # nil for a wrong `box` too, which C then names
local function fitted_size(values)
  local box = values.fit_model == true and values.box
  if not box or native.kind(box) ~= "vec3" then return nil end
  local least, most = math.min(box.x, box.y, box.z), math.max(box.x, box.y, box.z)
  return least > 0.001 and most < 1000 and box or nil
end

---Each step is a variant of the one before, so that skins of one character share its clips.
---@param prop_set kernel.PropSet
---@param path string its model's
---@param complain kernel.Complaint
---@return string path
function variants.make(prop_set, path, complain)
  local values, recipe = prop_set.props, {}
  local texture, yaw = values.texture, values.model_yaw
  add_animations(prop_set, recipe, complain)
  add_bones(values.bones, path, recipe, complain)
  path = vary(path, "animations", recipe, complain)
  if names_file(texture, "image") then
    local mod = owner_of(prop_set, "texture", texture)
    local image = assets.find(mod, texture)
    path = vary(path, "texture", { texture = image }, complain)
    if not image then
      local memo, key = assets.memo("missing images"), mod.name .. ":" .. texture
      memo[key] = memo[key] or assets.missing(mod, texture, "image")
      complain("texture", memo[key], "warning")
    end
  end
  local shape = { size = fitted_size(values) }
  if type(yaw) == "number" and math.abs(yaw) < 1e9 then
    yaw = math.floor(yaw * 2 + 0.5) % 720 / 2 -- so that there can be only so many
    shape.yaw = yaw > 0 and yaw or nil
  elseif type(yaw) == "string" and tonumber(yaw) then
    complain("model_yaw", ("it must be a number, not %s"):format(validate.show(yaw)), "hint")
  end
  return vary(path, shape.size and "fit_model" or "model_yaw", shape, complain)
end

---@param prop_set kernel.PropSet
---@param key string
---@param message string as a kernel.Complaint is given it
---@return string
function variants.complaint(prop_set, key, message)
  return ('%s: for "%s", %s'):format(prop_set.type_info.name, key, message)
end

---What stands for the path of the model that these props ask for. Each fault is reported once.
---@param prop_set kernel.PropSet
---@param path string its model's
---@return string
function variants.model(prop_set, path)
  local values = prop_set.props
  local reshaped = values.model_yaw or values.fit_model
  if not (values.animations or values.bones or values.texture or reshaped) then return path end
  return variants.make(prop_set, path, function(key, message, level)
    local text = variants.complaint(prop_set, key, message)
    local said = assets.memo("complaints")
    if level == "error" and not said[text] then
      error_log.error(problems.at(place_of(prop_set, key), text))
    elseif level == "warning" and not said[text] and not error_log.quiet then
      native.log("warning: " .. text)
    end
    said[text] = true
  end)
end

---@param prop_set kernel.PropSet
---@return table<string, string>? # for a save: the mod that set each prop that names files
function variants.author_names(prop_set)
  local authors = prop_set.file_authors
  return authors
    and {
      animations = authors.animations and authors.animations.name,
      texture = authors.texture and authors.texture.name,
    }
end

return variants
