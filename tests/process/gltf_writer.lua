-- Writes small glTF files from Lua tables.
local json = require "dkjson"

local Writer = {}
Writer.__index = Writer

local WIDTHS = { SCALAR = 1, VEC2 = 2, VEC3 = 3, VEC4 = 4, MAT4 = 16 }
local FLOAT, UNSIGNED_SHORT = 5126, 5123

function Writer:view(format, numbers)
  local bytes = string.pack(format:rep(#numbers), table.unpack(numbers))
  table.insert(self.views, { buffer = 0, byteOffset = #self.bytes, byteLength = #bytes })
  self.bytes = self.bytes .. bytes .. ("\0"):rep(-#bytes % 4)
  return #self.views - 1
end

function Writer:accessor(accessor)
  table.insert(self.accessors, accessor)
  return #self.accessors - 1
end

function Writer:floats(kind, numbers, times)
  local all = {}
  for _ = 1, times or 1 do
    table.move(numbers, 1, #numbers, #all + 1, all)
  end
  local view, count = self:view("<f", all), math.floor(#all / WIDTHS[kind])
  return self:accessor({ bufferView = view, componentType = FLOAT, type = kind, count = count })
end

function Writer:shorts(kind, numbers)
  local view, count = self:view("<I2", numbers), math.floor(#numbers / WIDTHS[kind])
  return self:accessor({
    bufferView = view,
    componentType = UNSIGNED_SHORT,
    type = kind,
    count = count,
  })
end

-- Vectors that are zero, but for those at `indices`.
function Writer:sparse(count, indices, numbers)
  local places = { bufferView = self:view("<I2", indices), componentType = UNSIGNED_SHORT }
  local sparse =
    { count = #indices, indices = places, values = { bufferView = self:view("<f", numbers) } }
  return self:accessor({ componentType = FLOAT, type = "VEC3", count = count, sparse = sparse })
end

-- A primitive of `cells` by `cells` squares that faces -Z, and stands on (x, 0, 0). Seen from the
-- front, its vertices run in rows from the top left, as an image does.
function Writer:sheet(x, side, cells)
  local positions, places, indices = {}, {}, {}
  cells = cells or 1
  for row = 0, cells do
    for column = 0, cells do
      local u, v, at = column / cells, row / cells, row * (cells + 1) + column
      local below = at + cells + 1
      table.move({ x + side * (0.5 - u), side * (1 - v), 0 }, 1, 3, #positions + 1, positions)
      table.move({ u, v }, 1, 2, #places + 1, places)
      if row < cells and column < cells then
        table.move({ at, below, below + 1, at, below + 1, at + 1 }, 1, 6, #indices + 1, indices)
      end
    end
  end
  local attributes = {
    POSITION = self:floats("VEC3", positions),
    NORMAL = self:floats("VEC3", { 0, 0, -1 }, #positions / 3),
    TEXCOORD_0 = self:floats("VEC2", places),
  }
  return { attributes = attributes, indices = self:shorts("SCALAR", indices), material = 0 }
end

-- `path` has no ending.
function Writer:write(folder, path, document)
  document.asset = { version = "2.0" }
  document.accessors, document.bufferViews = self.accessors, self.views
  document.buffers = { { uri = path:match("[^/]*$") .. ".bin", byteLength = #self.bytes } }
  folder:write(path .. ".bin", self.bytes)
  folder:write(path .. ".gltf", json.encode(document))
end

return function()
  return setmetatable({ bytes = "", views = {}, accessors = {} }, Writer)
end
