-- In a glTF or FBX level, a mesh with the property `spawn` is that actor's box and looks, and no part
-- of the level, if its type has the prop `brushes = true`.
local native = require "kernel.native"
local types = require "kernel.sim.types.types"

---@class kernel.NodeShape
---@field [integer] integer the first vertex and the count of each of its meshes, in the level
---@field position vec3 the middle of its underside
---@field box vec3 in its own space

local scene_actors = {}

---@param draft kernel.Draft
---@param node kernel.Node
---@return boolean
local function takes_shape(draft, node)
  if not (node.shape and type(node.extras.spawn) == "string") then return false end
  local found, type_info = pcall(types.find, draft.mod, node.extras.spawn)
  return found and type_info.type.props.brushes == true
end

---@param node kernel.Node
---@param mesh table how its file is placed
---@param path string
local function dress(node, mesh, path)
  local props, shape = node.extras, node.shape --[[@as kernel.NodeShape]]
  node.position = shape.position
  props.box = props.box or shape.box
  if props.model or props.brushes ~= nil then return end
  local is_scaled = mesh.scale ~= nil and mesh.scale ~= 1
  props.brushes =
    native.vary_model(path, { node = node.name, size = is_scaled and shape.box or nil })
  props.tint = props.tint or mesh.tint
end

---Changes the nodes, before their spawns are listed.
---@param draft kernel.Draft
---@param nodes kernel.Node[] of the file that was last placed
---@param mesh table
---@param path string
function scene_actors.cut_out(draft, nodes, mesh, path)
  local shapes = {}
  for _, node in ipairs(nodes) do
    if takes_shape(draft, node) then
      dress(node, mesh, path)
      table.insert(shapes, node.shape)
    end
  end
  if shapes[1] then native.level.omit(shapes) end
end

return scene_actors
