-- Normal maps, in pictures. The sun is the only light, so a pixel tells where its normal points.
local gltf_writer = require "gltf_writer"
local studio = require "studio"
local support = require "support"

local SUN, SUNLIGHT = { -0.6, 0.28, -0.75 }, 0.597
-- The map leans 0.48 to its right and 0.36 up. The camera's right is -X.
local LEANING, MIRRORED, TURNED = { -0.48, 0.36, -0.8 }, { 0.48, 0.36, -0.8 }, { 0.36, 0.48, -0.8 }
local FLAT, HALF = { 0, 0, -1 }, { -0.24, 0.18, -0.8 }

local function lit(normal)
  local length = math.sqrt(normal[1] ^ 2 + normal[2] ^ 2 + normal[3] ^ 2)
  local facing = (normal[1] * SUN[1] + normal[2] * SUN[2] + normal[3] * SUN[3]) / length
  local level = studio.srgb(SUNLIGHT * math.max(facing, 0))
  return { level, level, level }
end

-- Each changes a sheet, its normal map or its node, and must then have that normal.
local CASES = {
  { LEANING, function() end },
  {
    HALF,
    function(_, _, map)
      map.scale = 0.5
    end,
  },
  {
    TURNED, -- the tangent points up, whatever the texture's coordinates say
    function(writer, sheet)
      sheet.attributes.TANGENT = writer:floats("VEC4", { 0, 1, 0, 1 }, 4)
    end,
  },
  {
    MIRRORED,
    function(writer, sheet, map)
      sheet.attributes.TEXCOORD_1, map.texCoord =
        writer:floats("VEC2", { 1, 0, 0, 0, 1, 1, 0, 1 }), 1
    end,
  },
  {
    MIRRORED,
    function(writer, sheet, _, node)
      sheet.attributes.TANGENT, node.scale = writer:floats("VEC4", { -1, 0, 0, 1 }, 4), { -1, 1, 1 }
    end,
  },
  {
    LEANING, -- made facing the other way, and turned round when it is placed
    function(writer, sheet, _, node)
      sheet.attributes.TANGENT, node.rotation =
        writer:floats("VEC4", { -1, 0, 0, 1 }, 4), { 0, 1, 0, 0 }
    end,
  },
}

local function write_model(folder, name, writer, sheet, map, node)
  writer:write(folder, "studio/assets/" .. name, {
    nodes = { node },
    meshes = { { primitives = { sheet } } },
    materials = { { normalTexture = map } },
    textures = { { source = 0 } },
    images = { { uri = "map.png" } },
  })
end

describe("a normal map", function()
  local folder
  before_each(function()
    folder = support.folder()
    for number, case in ipairs(CASES) do
      local writer, map, node = gltf_writer(), { index = 0 }, { mesh = 0 }
      local sheet = writer:sheet(0, 2)
      case[2](writer, sheet, map, node)
      write_model(folder, number, writer, sheet, map, node)
    end
    folder:shell("convert -size 4x4 xc:'rgb(189,173,230)' PNG24:studio/assets/map.png")
  end)
  after_each(function()
    folder:remove()
  end)

  local function one_sheet()
    stage({ sun = vec3(table.unpack(SUN)), sunlight = "#cbcbcb" })
    world.spawn("thing", vec3(0, 0, 0), { model = "studio:1.gltf" })
    shot()
  end

  it("turns the light on actors and on levels, with tangents and without", function()
    local _, errors = studio.run(folder, function()
      shots[2] = function()
        graphics.quality("low")
      end
    end, function()
      local meshes = {}
      for i = 1, 6 do
        local file, yaw = "studio:" .. i .. ".gltf", i == 6 and 180 or 0
        meshes[i] = { file = file, position = vec3(8.75 - 2.5 * i, -2.5, 0), yaw = yaw }
      end
      stage({ sun = vec3(table.unpack(SUN)), sunlight = "#cbcbcb", meshes = meshes })
      for _, mesh in ipairs(meshes) do
        world.spawn("thing", mesh.position + vec3(0, 2.5, 0), { model = mesh.file, yaw = mesh.yaw })
      end
      shot()
      shot()
    end)
    assert.equal("", errors)
    for picture = 1, 2 do
      local seen = studio.picture(folder, picture)
      for number, case in ipairs(CASES) do
        seen:expect(2 + 45 * number, 90, lit(case[1]))
        seen:expect(2 + 45 * number, 135, lit(case[1]))
      end
    end
  end)

  it("is left out of a simplified mesh", function()
    local writer = gltf_writer()
    write_model(folder, "fine", writer, writer:sheet(0, 2, 12), { index = 0 }, { mesh = 0 })
    studio.run(folder, "", function()
      stage({ sun = vec3(table.unpack(SUN)), sunlight = "#cbcbcb" })
      world.spawn("thing", vec3(0, 0, 20), { model = "studio:fine.gltf" })
      shot()
    end)
    studio.picture(folder, 1):expect(160, 90, lit(FLAT))
  end)

  it("that is missing is named, and leaves the surface flat", function()
    folder:shell("rm studio/assets/map.png")
    support.contains(select(2, studio.run(folder, "", one_sheet)), "map.png")
    studio.picture(folder, 1):expect(160, 90, lit(FLAT))
  end)

  it("is left out by a mod's shader that does not place it, which is still used", function()
    local shader = support.read("assets/shaders/surface.vert")
    local placing = support.read("assets/shaders/placing.glsl")
    folder:write(
      "studio/assets/shaders/placing.glsl",
      (placing:gsub("#if NORMAL_MAPPED.-#endif", ""))
    )
    folder:write(
      "studio/assets/shaders/surface.vert",
      (shader:gsub("color %* tint", "vec3(0, 1, 0)"))
    )
    local _, errors = studio.run(folder, "", one_sheet)
    studio.picture(folder, 1):expect(160, 90, { 0, lit(FLAT)[2], 0 })
    support.contains(errors, "place_tangent")
  end)
end)
