-- Run in the view's kernel, it gives the functions that scripts have there. Run with those in the
-- simulation's, it gives each difference between all of them and bindings/types/.
local mods = require "kernel.mods.mods"
local modules = require "kernel.mods.modules"
local native = require "kernel.native"

local in_view = ...
local bound, faults = { "vec3" }, {}

local function list(prefix, members)
  for name, member in pairs(members) do
    if type(member) == "function" then table.insert(bound, prefix .. name) end
    if type(member) == "table" and prefix:find("^aggro") then
      list(prefix .. name .. ".", member)
    end
  end
end

list("Actor:", native.actor_methods)
list("Vec3:", select(2, debug.getupvalue(debug.getmetatable(native.vec3()).__index, 1)))
if not in_view then
  mods.game = mods.create("viewer", "viewer")
  list("aggro.", modules.create_env(mods.game).aggro)
  return table.concat(bound, " ")
end
list("aggro.", modules.env(require("kernel.driver.driver").create("script", ".")).aggro)

-- C reads the props that the kernel's one list leaves to it, and no others.
local defaults = require "kernel.base.defaults"
local read, values = {}, setmetatable({ team = "neutral" }, defaults.meta)
local spy = setmetatable({}, {
  __index = function(_, name)
    read[name] = true
    return values[name]
  end,
})
native.traits.check("a type", spy)
for name, prop in pairs(defaults.BUILTIN) do
  if not (read[name] or prop.kind) then table.insert(faults, "C does not read " .. name) end
end
for name in pairs(read) do
  if not defaults.BUILTIN[name] then table.insert(faults, name .. " is not in defaults.BUILTIN") end
end

local undeclared, declared = {}, {}
for name in (table.concat(bound, " ") .. " " .. in_view):gmatch("%S+") do
  undeclared[name] = true
end
for _, entry in ipairs(dofile("tools/docs/annotations.lua").read("bindings/types")) do
  local key = entry.kind .. " " .. entry.name
  if declared[key] then
    table.insert(faults, key .. " is declared twice")
  elseif entry.kind == "function" and not undeclared[entry.name] then
    table.insert(faults, entry.name .. " is declared, but not bound")
  end
  declared[key] = true
  if entry.kind == "function" then undeclared[entry.name] = nil end
end
for name in pairs(undeclared) do
  table.insert(faults, name .. " is not in bindings/types/")
end

local sides, words =
  require "kernel.base.sides", { view = in_view, simulation = table.concat(bound, " ") }
local side_of = {}
for side, names in pairs(words) do
  for name in names:gsub("Actor:", "actor:"):gmatch("%S+") do
    side_of[name] = side_of[name] and "both" or side
  end
end
for name, side in pairs(side_of) do
  if (sides.of(name) or "both") ~= side and not name:find("^aggro%.sim%.") then
    table.insert(faults, ("%s is on side %s, and sides.lua must agree"):format(name, side))
  end
end
table.sort(faults)
return table.concat(faults, "\n")
