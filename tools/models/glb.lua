-- Builds a model from coloured solids, and writes it as binary glTF.
local glb = {}

---@class tools.Model
---@field colors string[] in the order first used
---@field faces table<string, number[][][]> by colour: each face is a list of corners
---@field sockets { name: string, at: number[] }[]
local Model = {}
Model.__index = Model

---@return tools.Model
function glb.model()
  return setmetatable({ colors = {}, faces = {}, sockets = {} }, Model)
end

---@param color string
---@param corners number[][] counter-clockwise from outside
function Model:face(color, corners)
  if not self.faces[color] then table.insert(self.colors, color) end
  self.faces[color] = self.faces[color] or {}
  table.insert(self.faces[color], corners)
end

---Joins rings of corners into a closed solid.
---@param color string
---@param rings number[][][]
function Model:skin(color, rings)
  local sides, first = #rings[1], {}
  for r = 2, #rings do
    for i = 1, sides do
      local j = i % sides + 1
      self:face(color, { rings[r - 1][i], rings[r - 1][j], rings[r][j], rings[r][i] })
    end
  end
  for i = 1, sides do
    first[i] = rings[1][sides + 1 - i]
  end
  self:face(color, first)
  self:face(color, rings[#rings])
end

---@param color string
---@param at number[] its middle
---@param size number[]
---@param taper? number the top's width, as a share of the bottom's
function Model:box(color, at, size, taper)
  local rings = {}
  for r, share in ipairs({ 1, taper or 1 }) do
    local x, y, z = size[1] / 2 * share, at[2] + size[2] * (r - 1.5), size[3] / 2 * share
    rings[r] = {
      { at[1] - x, y, at[3] + z },
      { at[1] + x, y, at[3] + z },
      { at[1] + x, y, at[3] - z },
      { at[1] - x, y, at[3] - z },
    }
  end
  self:skin(color, rings)
end

---A shape turned on a lathe, about Y or about Z.
---@param color string
---@param at number[]
---@param profile number[][] pairs of a distance along the axis and a radius
---@param axis? "z"
function Model:turned(color, at, profile, axis)
  local rings = {}
  for r, step in ipairs(profile) do
    rings[r] = {}
    for i = 1, 8 do
      local angle = (i - 0.5) * math.pi / 4
      local a, b = step[2] * math.sin(angle), step[2] * math.cos(angle)
      rings[r][i] = axis and { at[1] + a, at[2] - b, at[3] + step[1] }
        or { at[1] + a, at[2] + step[1], at[3] + b }
    end
  end
  self:skin(color, rings)
end

---@param name string
---@param at number[]
function Model:socket(name, at)
  table.insert(self.sockets, { name = name, at = at })
end

---@param a number[]
---@param b number[]
---@param c number[]
---@return string
local function packed_normal(a, b, c)
  local u, v = { b[1] - a[1], b[2] - a[2], b[3] - a[3] }, { c[1] - a[1], c[2] - a[2], c[3] - a[3] }
  local x, y, z = u[2] * v[3] - u[3] * v[2], u[3] * v[1] - u[1] * v[3], u[1] * v[2] - u[2] * v[1]
  local length = math.sqrt(x * x + y * y + z * z)
  return ("<fff"):pack(x / length, y / length, z / length)
end

---@param faces number[][][]
---@return string positions
---@return string normals
---@return string bounds as JSON
local function pack_faces(faces)
  local positions, normals = {}, {}
  local low, high = { math.huge, math.huge, math.huge }, { -math.huge, -math.huge, -math.huge }
  for _, face in ipairs(faces) do
    for i = 3, #face do
      for _, corner in ipairs({ face[1], face[i - 1], face[i] }) do
        table.insert(positions, ("<fff"):pack(table.unpack(corner)))
        table.insert(normals, packed_normal(face[1], face[2], face[3]))
        for axis, value in ipairs({ ("<fff"):unpack(positions[#positions]) }) do
          if axis <= 3 then
            low[axis], high[axis] = math.min(low[axis], value), math.max(high[axis], value)
          end
        end
      end
    end
  end
  return table.concat(positions),
    table.concat(normals),
    (',"min":[%s],"max":[%s]'):format(table.concat(low, ","), table.concat(high, ","))
end

---@param color string
---@return string
local function material(color)
  local linear = {}
  for digits in color:gmatch("%x%x") do
    table.insert(linear, ("%.4f"):format((tonumber(digits, 16) / 255) ^ 2.2))
  end
  return ('{"pbrMetallicRoughness":{"baseColorFactor":[%s,1],"metallicFactor":0}}'):format(
    table.concat(linear, ",")
  )
end

---@return string
function Model:bytes()
  local data, views, accessors, primitives, materials = "", {}, {}, {}, {}
  for i, color in ipairs(self.colors) do
    local positions, normals, bounds = pack_faces(self.faces[color])
    for k, block in ipairs({ positions, normals }) do
      table.insert(
        accessors,
        ('{"bufferView":%d,"componentType":5126,"type":"VEC3","count":%d%s}'):format(
          #views,
          math.floor(#block / 12),
          k == 1 and bounds or ""
        )
      )
      table.insert(views, ('{"buffer":0,"byteOffset":%d,"byteLength":%d}'):format(#data, #block))
      data = data .. block
    end
    primitives[i] = ('{"attributes":{"POSITION":%d,"NORMAL":%d},"material":%d}'):format(
      2 * i - 2,
      2 * i - 1,
      i - 1
    )
    materials[i] = material(color)
  end
  local nodes, roots = { '{"name":"body","mesh":0}' }, { 0 }
  for i, socket in ipairs(self.sockets) do
    nodes[i + 1], roots[i + 1] =
      ('{"name":"%s","translation":[%s]}'):format(socket.name, table.concat(socket.at, ",")), i
  end
  local lists = {}
  for i, list in ipairs({ roots, nodes, primitives, materials, accessors, views }) do
    lists[i] = table.concat(list, ",")
  end
  local json = (
    '{"asset":{"version":"2.0"},"scene":0,"scenes":[{"nodes":[%s]}],"nodes":[%s],"meshes":[{"primitives":[%s]}],'
    .. '"materials":[%s],"accessors":[%s],"bufferViews":[%s],'
  ):format(table.unpack(lists)) .. ('"buffers":[{"byteLength":%d}]}'):format(#data)
  json = json .. (" "):rep(-#json % 4)
  return ("<c4I4I4"):pack("glTF", 2, 28 + #json + #data)
    .. ("<I4c4"):pack(#json, "JSON")
    .. json
    .. ("<I4c4"):pack(#data, "BIN\0")
    .. data
end

return glb
