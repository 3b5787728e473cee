-- For the tools: which types are level pieces, and which of their props a level's author sets.
local mods = require "kernel.mods.mods"
local modules = require "kernel.mods.modules"

local piece_fields = {}

local CATALOG = "base/scripts/pieces/catalog.lua"
local WIRING = "base/scripts/pieces/wiring.lua"
local TARGET = { "target", "actors", "The names of those to tell" }

---@param type_info kernel.Type
---@return boolean
local function is_from_library(type_info)
  local file = type_info.files[1] or ""
  return file:find("^base/scripts/pieces/") ~= nil or file:find("^base/scripts/quake/") ~= nil
end

---@param type_info kernel.Type
---@return pieces.Entry? # with what it inherits; nil if it is no piece
---@return kernel.Type? # the nearest of the library's that it is or extends
function piece_fields.of(type_info)
  local entry, seen, nearest = {}, {}, nil
  local ancestor = type_info ---@type kernel.Type?
  while ancestor do
    nearest = nearest or is_from_library(ancestor) and ancestor or nil
    local own = nearest and modules.run(mods.named.base, CATALOG)[ancestor.name] or {}
    if entry.brushes == nil then entry.brushes = own.brushes end
    for _, field in ipairs(own) do
      if not seen[field[1]] then table.insert(entry, field) end
      seen[field[1]] = true
    end
    ancestor = ancestor.parent
  end
  if not seen.target then table.insert(entry, TARGET) end
  return nearest and entry, nearest
end

---The names in a prop, as the pieces read it.
---@param value any
---@return string[]
function piece_fields.names(value)
  return modules.run(mods.named.base, WIRING).list(value)
end

return piece_fields
