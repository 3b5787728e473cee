-- Tints and colours, in pictures. From the studio's camera, a metre at Z = 0 is 18 pixels, +X is to
-- the left, and the middle of the picture is a metre up.
local source = require "source"
local studio = require "studio"
local support = require "support"

local srgb = studio.srgb
local UNLIT = '"extensions": { "KHR_materials_unlit": {} }'
local TEXTURED = UNLIT .. ', "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } }'
local IMAGE = { top = '"textures": [{ "source": 0 }], "images": [{ "uri": "leaf.png" }],' }
local MEDIUM = source.text(function()
  shots[1] = function()
    graphics.quality("medium")
  end
end)

local function card(x, z, tint, name)
  return world.spawn(
    "thing",
    vec3(x, 0, z),
    { model = "studio:" .. (name or "card") .. ".gltf", tint = tint }
  )
end

local function light(r, g, b)
  return { srgb(r), srgb(g), srgb(b) }
end

describe("a tint", function()
  local folder
  before_each(function()
    folder = support.folder()
    studio.square(folder, "card", UNLIT)
  end)
  after_each(function()
    folder:remove()
  end)

  local function take(view, script, options)
    local _, errors = studio.run(folder, view, script, options)
    assert.equal("", errors)
    return studio.picture(folder, 1)
  end

  it("with half opacity lets half through, whatever the material", function()
    studio.square(folder, "solid", TEXTURED, IMAGE)
    studio.square(folder, "leaf", TEXTURED .. ', "alphaMode": "MASK"', IMAGE)
    studio.square(folder, "glass", TEXTURED .. ', "alphaMode": "BLEND"', IMAGE)
    folder:shell(
      "convert -size 16x8 xc:'#ffffffcc' xc:'#ffffff33' -append PNG32:studio/assets/leaf.png"
    )
    local seen = take(MEDIUM, function()
      stage({})
      card(0, 0, "#ffffff80", "solid")
      card(3, 0, "#ffffff80", "leaf")
      card(-3, 0, "#ffffff80", "glass")
      card(6, 0, { 1, 0, 0, 0.25 })
      card(-6, 0, "#ffffff00")
      shot()
    end)
    for x, levels in pairs({ [160] = { 0.5, 0.5 }, [106] = { 0.5, 0 }, [214] = { 0.4, 0.1 } }) do
      seen:expect(x, 80, light(levels[1], levels[1], levels[1]))
      seen:expect(x, 100, light(levels[2], levels[2], levels[2]))
    end
    seen:expect(52, 90, light(0.25, 0, 0))
    seen:expect(268, 90, light(0, 0, 0))
  end)

  it("fades a level's meshes and what is held, and each is blended from far to near", function()
    local seen = take(function()
      shots[1] = function()
        graphics.quality("medium")
        aggro.draw.held("card.gltf", vec3(0, 0.2, 1), { tint = "#0008", scale = 0.1 })
      end
    end, function()
      stage({
        meshes = { { file = "studio:card.gltf", scale = vec3(1, 2, 1), tint = "#00ff0080" } },
      })
      card(0, -1, "#ff000080")
      card(0, 1, "#0000ff80")
      shot()
    end)
    seen:expect(160, 90, light(0.5, 0.25, 0.125))
    seen:expect(160, 58, light(0, 0.5 * (1 - 0x88 / 255), 0))
  end)

  it("shows one skin of a model, on every preset and in a crowd", function()
    take(function()
      for i, name in ipairs({ "low", "high", "high" }) do
        shots[i] = function()
          graphics.quality(name)
        end
      end
    end, function()
      stage({ sky = "#fff", horizon = "#fff", sun = vec3(0, -1, 0) })
      local function ghost(place)
        world.spawn(
          "thing",
          place,
          { model = "base:models/troll.glb", tint = "#00000080", yaw = 70 }
        )
      end
      ghost(vec3(0, 0, -2))
      shot()
      shot()
      for i = 1, 300 do
        ghost(vec3(20 + i % 20, -9, 40 + math.floor(i / 20)))
      end
      shot()
    end, "--mod " .. support.quote(support.project))
    for number, half in ipairs({ 127, srgb(0.5) }) do
      local seen = studio.picture(folder, number)
      local function darker_than(level)
        return (seen:count(function(r)
          return r < level
        end))
      end
      assert.is_true(darker_than(half + 5) > 500)
      assert.is_true(darker_than(half - 12) < 10) -- only where two faces are at the very same depth
    end
    assert.is_true(studio.picture(folder, 3):at(105, 108) < 200, "the far crowd is drawn")
  end)

  it("may be written with one digit for each part, as may any colour", function()
    local seen = take(function()
      local canvas = require "base:view.canvas"
      shots[1] = function()
        ui.rect(0, 0, 10, 10, "#F97")
        ui.rect(10, 0, 10, 10, "#fff8")
        ui.rect(20, 0, 10, 10, canvas.fade("#F97", 1))
      end
    end, function()
      stage({})
      card(0, 0, "#F97")
      shot()
    end, "--mod " .. support.quote(support.project))
    seen:expect(160, 90, { 0xff, 0x99, 0x77 }, 2)
    seen:expect(5, 5, { 0xff, 0x99, 0x77 }, 0)
    seen:expect(15, 5, { 0x88, 0x88, 0x88 }, 1)
    seen:expect(25, 5, { 0xff, 0x99, 0x77 }, 0)
  end)

  it("may be written so in a level's own settings", function()
    studio.square(folder, "level", UNLIT)
    local text = folder:read("studio/assets/level.gltf")
    local extras = '"scenes": [{ "extras": { "sky": "#F97", "horizon": "#F97" },'
    folder:write("studio/assets/level.gltf", (text:gsub('"scenes": %[{', extras)))
    take(MEDIUM, function()
      world.load("studio:level.gltf")
      shot()
    end):expect(20, 170, { 0xff, 0x99, 0x77 })
  end)
end)
