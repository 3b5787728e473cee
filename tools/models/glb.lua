-- Writes a model as binary glTF.
local glb = {}

---@class tools.Document
---@field blocks string[] the binary chunk, in pieces
---@field length integer
---@field [string] any lists of JSON objects, under glTF's names

---@param numbers number[]
---@return string
local function json_numbers(numbers)
  local words = {}
  for i, number in ipairs(numbers) do
    words[i] = ("%.9g"):format((("<f"):unpack(("<f"):pack(number))))
  end
  return "[" .. table.concat(words, ",") .. "]"
end

---@param document tools.Document
---@param rows number[][]
---@return integer index
local function add_accessor(document, rows)
  local packed, low, high = {}, {}, {}
  for i, row in ipairs(rows) do
    packed[i] = ("<" .. ("f"):rep(#row)):pack(table.unpack(row))
    for k, value in ipairs(row) do
      low[k], high[k] = math.min(low[k] or value, value), math.max(high[k] or value, value)
    end
  end
  local block, index = table.concat(packed), #document.accessors
  local kind = #low == 1 and "SCALAR" or "VEC" .. #low
  local accessor = '{"bufferView":%d,"componentType":5126,"type":"%s","count":%d,"min":%s,"max":%s}'
  local view = '{"buffer":0,"byteOffset":%d,"byteLength":%d}'
  document.accessors[index + 1] =
    accessor:format(index, kind, #rows, json_numbers(low), json_numbers(high))
  document.bufferViews[index + 1] = view:format(document.length, #block)
  document.blocks[index + 1], document.length = block, document.length + #block
  return index
end

---@param a number[]
---@param b number[]
---@param scale number
---@return number[]
local function difference(a, b, scale)
  return { (a[1] - b[1]) * scale, (a[2] - b[2]) * scale, (a[3] - b[3]) * scale }
end

---@param corners number[][]
---@return number[]
local function normal_of(corners)
  local u, v = difference(corners[2], corners[1], 1), difference(corners[3], corners[1], 1)
  local x, y, z = u[2] * v[3] - u[3] * v[2], u[3] * v[1] - u[1] * v[3], u[1] * v[2] - u[2] * v[1]
  local length = math.sqrt(x * x + y * y + z * z)
  return { x / length, y / length, z / length }
end

---@param document tools.Document
---@param model tools.Model
---@param node tools.Node
---@return integer index
local function add_mesh(document, model, node)
  local positions, normals, colors = {}, {}, {}
  for _, face in ipairs(node.faces) do
    local corners, linear = face.corners, {}
    for digits in face.color:gmatch("%x%x") do
      table.insert(linear, (tonumber(digits, 16) / 255) ^ 2.2)
    end
    for i = 3, #corners do
      for _, corner in ipairs({ corners[1], corners[i - 1], corners[i] }) do
        table.insert(positions, difference(corner, node.at, model.size))
        table.insert(normals, normal_of(corners))
        table.insert(colors, linear)
      end
    end
  end
  local mesh =
    '{"primitives":[{"attributes":{"POSITION":%d,"NORMAL":%d,"COLOR_0":%d},"material":0}]}'
  local p, n = add_accessor(document, positions), add_accessor(document, normals)
  table.insert(document.meshes, mesh:format(p, n, add_accessor(document, colors)))
  return #document.meshes - 1
end

---A node's place in its parent, with a bend added to the model's stance.
---@param model tools.Model
---@param node tools.Node
---@param bend tools.Bend
---@return table<string, number[]> # by glTF's names
local function transform(model, node, bend)
  local stance, sin, cos = model.stance[node.name] or {}, {}, {}
  local translation = difference(node.at, (node.parent or node).at, model.size)
  for i = 1, 3 do
    local half = math.rad((stance[i] or 0) + (bend[i] or 0)) / 2
    sin[i], cos[i] = math.sin(half), math.cos(half)
    translation[i] = translation[i] + (bend.move and bend.move[i] or 0) * model.size
  end
  local rotation = { -- about Z, then X, then Y
    sin[1] * cos[2] * cos[3] + cos[1] * sin[2] * sin[3],
    cos[1] * sin[2] * cos[3] - sin[1] * cos[2] * sin[3],
    cos[1] * cos[2] * sin[3] - sin[1] * sin[2] * cos[3],
    cos[1] * cos[2] * cos[3] + sin[1] * sin[2] * sin[3],
  }
  local scale = bend.scale or 1
  return { translation = translation, rotation = rotation, scale = { scale, scale, scale } }
end

---@param document tools.Document
---@param model tools.Model
---@param node tools.Node
local function add_node(document, model, node)
  local rest, children = transform(model, node, {}), {}
  for i, other in ipairs(model.nodes) do
    if other.parent == node then table.insert(children, i - 1) end
  end
  local json = ('{"name":"%s","translation":%s,"rotation":%s'):format(
    node.name,
    json_numbers(rest.translation),
    json_numbers(rest.rotation)
  )
  if node.faces[1] then json = json .. ',"mesh":' .. add_mesh(document, model, node) end
  if children[1] then json = json .. ',"children":' .. json_numbers(children) end
  table.insert(document.nodes, json .. "}")
end

---@param document tools.Document
---@param model tools.Model
---@param clip { name: string, keys: tools.Key[] }
local function add_clip(document, model, clip)
  local times, paths, samplers, channels = {}, {}, {}, {}
  for i, key in ipairs(clip.keys) do
    times[i] = { key[1] }
    for name, bend in pairs(key[2]) do
      assert(model.named[name], ("%s bends %s, which is not a node"):format(clip.name, name))
      paths[name] = paths[name] or { "rotation" }
      paths[name][2] = paths[name][2] or (bend.move or bend.scale) and "translation"
      paths[name][3] = paths[name][3] or bend.scale and "scale"
    end
  end
  local input = add_accessor(document, times)
  for index, node in ipairs(model.nodes) do
    for _, path in ipairs(paths[node.name] or {}) do
      local values = {}
      for i, key in ipairs(clip.keys) do
        values[i] = transform(model, node, key[2][node.name] or {})[path]
      end
      local channel = '{"sampler":%d,"target":{"node":%d,"path":"%s"}}'
      table.insert(channels, channel:format(#samplers, index - 1, path))
      local output = add_accessor(document, values)
      table.insert(samplers, ('{"input":%d,"output":%d}'):format(input, output))
    end
  end
  local json = '{"name":"%s","samplers":[%s],"channels":[%s]}'
  json = json:format(clip.name, table.concat(samplers, ","), table.concat(channels, ","))
  table.insert(document.animations, json)
end

---@param model tools.Model
---@return string
function glb.bytes(model)
  local lists = { "nodes", "meshes", "animations", "accessors", "bufferViews" }
  local document = { blocks = {}, length = 0 } ---@type tools.Document
  for _, name in ipairs(lists) do
    document[name] = {}
  end
  for _, node in ipairs(model.nodes) do
    add_node(document, model, node)
  end
  for _, clip in ipairs(model.clips) do
    add_clip(document, model, clip)
  end
  local json = '{"asset":{"version":"2.0"},"scene":0,"scenes":[{"nodes":[0]}],'
    .. '"materials":[{"pbrMetallicRoughness":{"metallicFactor":0}}],'
  for _, name in ipairs(lists) do
    local list = table.concat(document[name] --[[@as string[] ]], ",")
    if list ~= "" then json = json .. ('"%s":[%s],'):format(name, list) end
  end
  json = json .. ('"buffers":[{"byteLength":%d}]}'):format(document.length)
  json = json .. (" "):rep(-#json % 4)
  return ("<c4I4I4"):pack("glTF", 2, 28 + #json + document.length)
    .. ("<I4c4"):pack(#json, "JSON")
    .. json
    .. ("<I4c4"):pack(document.length, "BIN\0")
    .. table.concat(document.blocks)
end

return glb
