-- Morph targets, in pictures. From the studio's camera, a metre at Z = 0 is 18 pixels, +X is to the
-- left, and the middle of the picture is a metre up.
local gltf_writer = require "gltf_writer"
local studio = require "studio"
local support = require "support"

local function is_green(r, g)
  return g - r > 128
end

-- A green sheet. Its first target slides it 4 m along X. Its second, which rests at a half, lifts
-- its top by 2 m.
local function write_sheet(folder, change, cells)
  local writer, count, top = gltf_writer(), math.floor(((cells or 1) + 1) ^ 2), {}
  local sheet, lifts = writer:sheet(0, 2, cells), {}
  for i = 0, cells or 1 do
    top[#top + 1] = i
    table.move({ 0, 2, 0 }, 1, 3, #lifts + 1, lifts)
  end
  sheet.targets = {
    { POSITION = writer:floats("VEC3", { 4, 0, 0 }, count) },
    { POSITION = writer:sparse(count, top, lifts) },
  }
  local function clip(name, weights)
    local sampler =
      { input = writer:floats("SCALAR", { 0, 1 }), output = writer:floats("SCALAR", weights) }
    sampler.interpolation = name
    local channel = { sampler = 0, target = { node = 0, path = "weights" } }
    return { name = name, samplers = { sampler }, channels = { channel } }
  end
  local document = {
    nodes = { { mesh = 0, name = "sheet" } },
    meshes = {
      {
        primitives = { sheet },
        weights = { 0, 0.5 },
        extras = { targetNames = { "slide", "lift" } },
      },
    },
    materials = {
      {
        pbrMetallicRoughness = { baseColorFactor = { 0, 1, 0, 1 } },
        extensions = { KHR_materials_unlit = { a = 0 } },
      },
    },
    animations = {
      clip("LINEAR", { 0, 0, 1, 1 }),
      clip("STEP", { 0.5, 0, 1, 1 }),
      clip("CUBICSPLINE", { 0, 0, 0, 0, 4, 0, -2, 0, 0, 0, 0, 0 }),
    },
  }
  if change then change(writer, document, sheet) end
  writer:write(folder, "studio/assets/sheet", document)
end

describe("morph targets", function()
  local folder
  before_each(function()
    folder = support.folder()
  end)
  after_each(function()
    folder:remove()
  end)

  local function expect_sheet(picture, x, height)
    local pixels, middle_x, middle_y = studio.picture(folder, picture):count(is_green)
    assert.near(x, (159.5 - middle_x) / 18, 0.06)
    assert.near(height, pixels / 18 ^ 2 / 2, 0.1)
    assert.near(height / 2, 1 + (89.5 - middle_y) / 18, 0.06)
  end

  it("rest at their weights, and follow each kind of curve and a cross-fade", function()
    write_sheet(folder)
    local _, errors = studio.run(folder, "", function()
      stage({})
      local thing = world.spawn("thing", vec3(0, 0, 0), { model = "studio:sheet.gltf" })
      shot()
      for _, clip in ipairs({ "LINEAR", "CUBICSPLINE", "STEP" }) do
        thing:play(clip, { fade = 0 })
        sim.step(30)
        shot()
      end
      thing:play("LINEAR", { fade = 0.5, speed = 0 })
      sim.step(15)
      shot()
    end)
    assert.equal("", errors)
    expect_sheet(1, 0, 3)
    expect_sheet(2, 2, 3)
    expect_sheet(3, 3, 2) -- the slopes give 4 / 8 + 2 / 8
    expect_sheet(4, 2, 2)
    expect_sheet(5, 1, 2)
  end)

  it("move the vertices before a skin does", function()
    write_sheet(folder, function(writer, document, sheet)
      sheet.attributes.JOINTS_0 =
        writer:shorts("VEC4", { 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0 })
      sheet.attributes.WEIGHTS_0 = writer:floats("VEC4", { 1, 0, 0, 0 }, 4)
      document.nodes[1].skin, document.nodes[2] = 0, { name = "bone" }
      document.skins, document.materials[1].doubleSided = { { joints = { 1 } } }, true
      local clip = document.animations[1]
      clip.samplers[2] =
        { input = writer:floats("SCALAR", { 0 }), output = writer:floats("VEC4", { 0, 1, 0, 0 }) }
      clip.channels[2] = { sampler = 1, target = { node = 1, path = "rotation" } }
    end)
    studio.run(folder, "", function()
      stage({})
      world.spawn("thing", vec3(0, 0, 0), { model = "studio:sheet.gltf" }):play("LINEAR")
      sim.step(45)
      shot()
    end)
    expect_sheet(1, -3, 3.5)
  end)

  it("move a simplified mesh too", function()
    write_sheet(folder, nil, 16)
    local _, output = studio.run(folder, function()
      shots[2] = function()
        print(graphics.stats().triangles)
      end
    end, function()
      stage({})
      local props = { model = "studio:sheet.gltf", scale = 0.4 }
      world.spawn("thing", vec3(-1.6, 0, 0), props):play("LINEAR", { loop = false })
      sim.step(70)
      shot()
      shot()
    end)
    local pixels, x = studio.picture(folder, 1):count(is_green)
    assert.near(159.5, x, 1)
    assert.is_true(pixels > 0.8 * 0.8 * 0.8 * 18 ^ 2)
    assert.is_true(tonumber(output) < 3 * 300) -- of its 512, in three passes
  end)

  it("are listed by name, and a clip with too few weights is refused", function()
    write_sheet(folder)
    assert.matches(
      "Morph targets:\n  slide +sheet\n  lift +sheet\n",
      (folder:run("model studio/assets/sheet.gltf"))
    )
    write_sheet(folder, function(writer, document)
      document.animations[1].samplers[1].output = writer:floats("SCALAR", { 0, 0, 1 })
    end)
    local _, errors, status = folder:run("model studio/assets/sheet.gltf")
    support.contains(errors, 'its clip "LINEAR" has a key that is missing')
    assert.equal(1, status)
  end)
end)
