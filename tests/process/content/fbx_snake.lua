-- The elements of an FBX file of a skinned, upright tube, in centimetres. Each of its bones is 50
-- long, and each take, "Rig|Sway1" and on, lasts a second and leans every bone back by 30 degrees.
local fbx = require "content.fbx"

local SECOND, BONE_LENGTH, RADIUS = 46186158000, 50, 20

local Scene = {}
Scene.__index = Scene

local function properties(list)
  local children = {}
  for i, given in ipairs(list) do
    children[i] = { "P", given[1], given[2], "", "A", table.unpack(given, 3) }
  end
  return { "Properties70", children = children }
end

function Scene:link(held, holder, property)
  table.insert(
    self.links,
    { "C", property and "OP" or "OO", fbx.id(held), fbx.id(holder), property }
  )
end

-- Gives its id.
function Scene:add(kind, name, class, holder, children, property)
  local id = #self.objects + 1
  self.objects[id] = { kind, fbx.id(id), kind .. "::" .. name, class, children = children }
  if holder then self:link(id, holder, property) end
  return id
end

local function layer(kind, mapping, data)
  local children =
    { { "MappingInformationType", mapping }, { "ReferenceInformationType", "Direct" } }
  return { kind, 0, children = { children[1], children[2], data } }
end

function Scene:add_mesh(rings, sides, height)
  local points, normals, coordinates, corners = {}, {}, {}, {}
  for index = 0, (rings + 1) * sides - 1 do
    local up, round = math.floor(index / sides) / rings, index % sides / sides
    -- A little roughness keeps it from compressing better than a sculpture would.
    local angle = 2 * math.pi * round + (index > 2 * sides and math.sin(index) / sides or 0)
    local x, z = math.sin(angle), math.cos(angle)
    table.move({ RADIUS * x, up * height, RADIUS * z }, 1, 3, #points + 1, points)
    table.move({ x, 0, z }, 1, 3, #normals + 1, normals)
    table.move({ round, up }, 1, 2, #coordinates + 1, coordinates)
    local beside = index - index % sides + (index + 1) % sides
    local face = { index, beside, beside + sides, -(index + sides) - 1 }
    if up < 1 then table.move(face, 1, 4, #corners + 1, corners) end
  end
  local node = self:add("Model", "Tube", "Mesh", 0, { properties({}) })
  local parts = {
    layer("LayerElementNormal", "ByVertice", { "Normals", fbx.array("d", normals) }),
    layer("LayerElementUV", "ByVertice", { "UV", fbx.array("d", coordinates) }),
    layer("LayerElementMaterial", "AllSame", { "Materials", fbx.array("i", { 0 }) }),
  }
  local listed = {}
  for i, part in ipairs(parts) do
    listed[i] = { "LayerElement", children = { { "Type", part[1] }, { "TypedIndex", 0 } } }
  end
  table.insert(parts, { "Layer", 0, children = listed })
  table.insert(parts, { "Vertices", fbx.array("d", points) })
  table.insert(parts, { "PolygonVertexIndex", fbx.array("i", corners) })
  return node, self:add("Geometry", "Tube", "Mesh", node, parts)
end

function Scene:add_material(node, options)
  local material = self:add("Material", "Skin", "", node, { properties({}) })
  if not options.texture then return end
  local named = { "RelativeFilename", options.texture }
  local slot = options.slot or "DiffuseColor"
  local texture = self:add("Texture", "Skin", "", material, { named }, slot)
  local content = options.embedded and { "Content", fbx.raw(options.embedded) }
  self:add("Video", "Skin", "Clip", texture, { named, content })
end

local function raised(y)
  return fbx.array("d", { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, y, 0, 1 })
end

function Scene:add_bones(geometry, count, vertices)
  local skin, bones = self:add("Deformer", "", "Skin", geometry, {}), {}
  for i = 1, count do
    local indices, weights, height = {}, {}, (i - 1) * BONE_LENGTH
    for index = math.floor((i - 1) * vertices / count), math.floor(i * vertices / count) - 1 do
      indices[#indices + 1], weights[#weights + 1] = index, 1
    end
    local cluster = self:add("Deformer", "", "Cluster", skin, {
      { "Indexes", fbx.array("i", indices) },
      { "Weights", fbx.array("d", weights) },
      { "Transform", raised(-height) },
      { "TransformLink", raised(height) },
    })
    local place = { "Lcl Translation", "Lcl Translation", 0.0, i > 1 and 50.0 or 0.0, 0.0 }
    bones[i] =
      self:add("Model", "Bone" .. i, "LimbNode", bones[i - 1] or 0, { properties({ place }) })
    self:link(bones[i], cluster)
  end
  return bones
end

function Scene:add_take(name, bones, keys)
  local times, angles = {}, {}
  for i = 1, keys do
    times[i], angles[i] = math.floor((i - 1) * SECOND / (keys - 1)), -30 * (i - 1) / (keys - 1)
  end
  local stack = self:add("AnimationStack", name, "", nil, {})
  local base = self:add("AnimationLayer", "", "", stack, {})
  for _, bone in ipairs(bones) do
    local group = self:add("AnimationCurveNode", "R", "", base, {})
    self:link(group, bone, "Lcl Rotation")
    local curve =
      { { "KeyTime", fbx.array("l", times) }, { "KeyValueFloat", fbx.array("f", angles) } }
    self:add("AnimationCurve", "", "", group, curve, "d|X")
  end
end

-- Its options: `bones`, `rings`, `sides`, `takes`, `keys`, and a `texture`'s path, with the
-- material's `slot` for it and the bytes of the picture if that is `embedded`.
return function(options)
  local scene = setmetatable({ objects = {}, links = {} }, Scene)
  local count, rings, sides = options.bones or 2, options.rings or 1, options.sides or 4
  local node, geometry = scene:add_mesh(rings, sides, count * BONE_LENGTH)
  scene:add_material(node, options)
  local bones = scene:add_bones(geometry, count, (rings + 1) * sides)
  for take = 1, options.takes or 1 do
    scene:add_take("Rig|Sway" .. take, bones, options.keys or 2)
  end
  return {
    { "FBXHeaderExtension", children = { { "FBXVersion", 7400 } } },
    { "Objects", children = scene.objects },
    { "Connections", children = scene.links },
  }
end
