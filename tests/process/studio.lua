-- A bare game in which to take small pictures, and a way to read their pixels.
local assert = require "luassert"
local source = require "source"
local support = require "support"

local studio = { WIDTH = 320, HEIGHT = 180 }

local function after_prelude(side, script)
  local prelude = support.read("tests/process/render/fixtures/" .. side .. "_prelude.lua")
  return source.one_line(prelude) .. source.text(script)
end

-- The camera starts at (0, 1, -5) and faces +Z. Gives standard output and standard error.
function studio.run(folder, view, script, options)
  folder:mod("studio", { ["scripts/view/shots.lua"] = after_prelude("view", view) })
  return folder:sim("--game studio " .. (options or ""), after_prelude("script", script))
end

local Picture = {}
Picture.__index = Picture

function studio.picture(folder, number)
  local text = folder:shell(("convert %d.png -alpha off -depth 8 ppm:-"):format(number))
  local width, height, start = text:match("^P6%s(%d+) (%d+)%s255%s()")
  return setmetatable(
    { width = tonumber(width), height = tonumber(height), bytes = text:sub(start) },
    Picture
  )
end

function Picture:at(x, y)
  local first = 3 * (math.floor(y) * self.width + math.floor(x)) + 1
  return self.bytes:byte(first, first + 2)
end

function Picture:expect(x, y, color, tolerance)
  local got = { self:at(x, y) }
  for i = 1, 3 do
    assert(
      math.abs(got[i] - color[i]) <= (tolerance or 4),
      ("at %d, %d: expected %s, got %s"):format(
        x,
        y,
        table.concat(color, " "),
        table.concat(got, " ")
      )
    )
  end
end

-- How many pixels pass the test, and where their middle is.
function Picture:count(test)
  local count, sum_x, sum_y = 0, 0, 0
  for y = 0, self.height - 1 do
    for x = 0, self.width - 1 do
      if test(self:at(x, y)) then
        count, sum_x, sum_y = count + 1, sum_x + x, sum_y + y
      end
    end
  end
  return count, sum_x / count, sum_y / count
end

-- The byte that shows this much light.
function studio.srgb(light)
  return 255 * (light <= 0.0031308 and 12.92 * light or 1.055 * light ^ (1 / 2.4) - 0.055)
end

-- Writes a model of one square, 2 m a side, that stands on its origin and faces -Z.
function studio.square(folder, name, material, extra)
  local corners = { 1, 0, 0, -1, 0, 0, -1, 2, 0, 1, 2, 0 }
  local bytes = string.pack(("<f"):rep(12), table.unpack(corners))
    .. string.pack(("<f"):rep(8), 0, 1, 1, 1, 1, 0, 0, 0)
    .. string.pack(("<I2"):rep(6), 0, 1, 2, 0, 2, 3)
  folder:write("studio/assets/square.bin", bytes)
  folder:write(
    ("studio/assets/%s.gltf"):format(name),
    ([[{ "asset": { "version": "2.0" }, "scene": 0, "scenes": [{ "nodes": [0, 1] }], %s
    "nodes": [{ "mesh": 0 }, { "name": "lamp", "translation": [0, 1, -1] %s }],
    "extensionsUsed": ["KHR_materials_unlit", "KHR_lights_punctual"],
    "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0, "TEXCOORD_0": 1 }, "indices": 2, "material": 0 }] }],
    "materials": [{ %s }], "buffers": [{ "uri": "square.bin", "byteLength": 92 }],
    "bufferViews": [{ "buffer": 0, "byteLength": 48 }, { "buffer": 0, "byteOffset": 48, "byteLength": 32 },
      { "buffer": 0, "byteOffset": 80, "byteLength": 12 }],
    "accessors": [{ "bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3", "min": [-1, 0, 0], "max": [1, 2, 0] },
      { "bufferView": 1, "componentType": 5126, "count": 4, "type": "VEC2" },
      { "bufferView": 2, "componentType": 5123, "count": 6, "type": "SCALAR" }] }]]):format(
      extra and extra.top or "",
      extra and extra.node or "",
      material
    )
  )
end

return studio
