local maps = require "maps"
local support = require "support"
local contains = support.contains

local WALL =
  "usemtl my paint\nv -9 0 0\nv 9 0 0\nv 9 9 0\nv -9 9 0\nvt 0.5 0.5\nf 1/1 2/1 3/1 4/1\n"
local CORNERS = ("f"):rep(9):pack(-9.5, 0, -9, 0, 0, 9.25, 9, 0, -9)
local GLTF =
  [[{ "asset": { "version": "2.0" }, "scenes": [{ "nodes": [0, 1], "extras": { "climb": 1.5 } }],
  "nodes": [{ "mesh": 0, "translation": [0, 0.25, 0] },
    { "extras": { "solid": false }, "translation": [0, 4, 0], "children": [2] }, { "mesh": 0 }],
  "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "material": 0 }] }],
  "materials": [{ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } }],
  "textures": [ TEXTURE ], "images": [{ "uri": "URI" }], "extensionsRequired": [ REQUIRED ],
  "accessors": [{ "bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3 }],
  "bufferViews": [{ "buffer": 0, "byteLength": 36 }], "buffers": [{ "uri": "Floor.BIN", "byteLength": 36 }] }]]

local function gltf(uri, extension)
  return (
    GLTF:gsub("%u+", {
      URI = uri,
      REQUIRED = extension and '"' .. extension .. '"' or "",
      TEXTURE = (extension and '{ "extensions": { "%s": { "source": 0 } } }' or '{ "source": 0 }'):format(
        extension
      ),
    })
  )
end

describe("other people's models", function()
  local folder
  before_each(function()
    folder = support.folder()
    folder:mod("a", { ["assets/levels/floor.bin"] = CORNERS })
    folder:shell(
      "mkdir a/assets/textures; convert -size 8x8 xc:lime 'a/assets/textures/old moss.png'"
    )
    folder:shell("cp a/assets/textures/*.png a/assets/levels/near.png")
  end)
  after_each(function()
    folder:remove()
  end)

  local function warnings_of(files)
    local script = ""
    for name, text in pairs(files) do
      folder:write("a/assets/levels/" .. name, text)
      if name:find("%.gltf$") or name:find("%.obj$") then
        script = script .. ('world.load("a:%s")\n'):format(name)
      end
    end
    return select(2, folder:sim("--mod a", script))
  end

  it("have their textures found, however the path is spelt", function()
    folder:shell("cp a/assets/levels/near.png a/assets/levels/50%25.png")
    assert.equal(
      "",
      warnings_of({
        ["a.gltf"] = gltf("../textures/old%20moss.png"),
        ["b.gltf"] = gltf([[..\\Textures\\Old Moss.PNG]]),
        ["c.gltf"] = gltf("file:///home/ann/near.png"),
        ["d.obj"] = "mtllib My Paints.mtl\n" .. WALL,
        ["my paints.mtl"] = "newmtl my paint\r\n\tmap_Kd -s 2 2 -clamp on ../textures/old moss.png\r\n",
        ["e.obj"] = "mtllib renamed.mtl\n" .. WALL,
        ["e.mtl"] = 'newmtl my paint\nmap_Kd "C:\\Users\\Ann\\near.png"\n',
        ["f.obj"] = "mtllib none.mtl inner/f.mtl\n" .. WALL,
        ["none.mtl"] = "",
        ["g.obj"] = "mtllib g.mtl\n" .. WALL,
        ["g.mtl"] = "newmtl my paint\nmap_Kd ../textures/old%20moss.png\nmap_Ke 50%25.png\n",
        ["h.gltf"] = gltf("50%2525.png"),
        ["inner/f.mtl"] = "newmtl my paint\nmap_Kd ../near.png\n",
      })
    )
  end)

  it("load with a warning that names what is wrong with a texture", function()
    folder:shell("cp a/assets/levels/near.png outside.png")
    local errors = warnings_of({
      ["a.gltf"] = gltf("lost.png"),
      ["b.gltf"] = gltf("b.webp", "EXT_texture_webp"),
      ["b.webp"] = "RIFF\0\0\0\0WEBPVP8 \0\0\0\0",
      ["c.gltf"] = gltf("c.ktx2", "KHR_texture_basisu"),
      ["c.ktx2"] = "\171KTX 20\187\r\n\26\n",
      ["d.gltf"] = gltf("../../../outside.png"),
      ["e.obj"] = "\nmtllib lost.mtl\n" .. WALL,
    })
    contains(errors, "a.gltf: cannot read a/assets/levels/lost.png")
    contains(errors, "b.gltf: b.webp is not a readable")
    contains(errors, "c.gltf: c.ktx2 is KTX2")
    contains(errors, "d.gltf: ../../../outside.png lies outside the mod")
    contains(errors, "e.obj:2: cannot find its materials, lost.mtl")
    assert.equal(5, support.count(errors, "warning: "))
  end)

  it("are drawn as a checkerboard where a texture is missing", function()
    folder:write(
      "a/assets/models/sign.obj",
      "mtllib sign.mtl\n" .. WALL:gsub("vt.*", "vt 0 0\nvt 4 0\nvt 4 2\nvt 0 2\nf 1/1 2/2 3/3 4/4")
    )
    folder:write("a/assets/models/sign.mtl", "newmtl my paint\nmap_Kd lost.png\n")
    folder:sim("--mod a", function()
      aggro.actor("sign", { model = "a:models/sign.obj", movement = "none" })
      world.spawn("sign", vec3())
      assert(sim.screenshot("a.png"))
    end)
    assert.near(
      0.5,
      folder:share("a.png", "r > 1.5 * g && b > 1.5 * g && r > 0.4", "240x240+520+80"),
      0.2
    )
  end)

  it("take a level's settings and what is only drawn from custom properties", function()
    folder:write("a/assets/levels/hall.gltf", gltf("near.png"):gsub('"solid": false', '"solid": 0'))
    folder:write(
      "a/assets/levels/steps.gltf",
      (gltf("near.png"):gsub('"solid": false', ""):gsub("0, 4, 0", "6, 1.5, 0"))
    )
    folder:sim("--mod a", function()
      world.load("a:hall")
      assert(aggro.physics.raycast(vec3(0, 9, 0), vec3(0, -9, 0)).position.y == 0.25)
      world.load("a:steps")
      assert(aggro.nav.path(vec3(-4, 0.25, -6), vec3(10, 1.5, -6)))
    end)
  end)

  it("are read once for a level, however often they are placed", function()
    folder:write("a/assets/levels/tile.gltf", gltf("lost.png"))
    local _, errors = folder:sim("--mod a", function()
      local meshes = {}
      for i = 1, 50 do
        meshes[i] = { file = "a:levels/tile.gltf", position = vec3(i * 20, 0, 0) }
      end
      world.load({ meshes = meshes })
      assert(aggro.physics.raycast(vec3(1000, 1, 0), vec3(1000, -1, 0)))
    end)
    assert.equal(1, support.count(errors, "lost.png"))
  end)

  it("give the same game under a locale with a decimal comma", function()
    folder:write("a/assets/levels/a.gltf", gltf("near.png"))
    folder:write("a/assets/levels/b.obj", "v -9.5 0.25 -9\nv 0 0.5 9.25\nv 9 0.75 -9\nf 1 2 3\n")
    folder:write(
      "a/assets/levels/c.map",
      maps.entity("worldspawn", { maps.brush(-99, -99, -8.5, 99, 99, 10.5) })
        .. maps.entity("base__chicken", { origin = "40.5 0 10.5", speed = "1.5" })
    )
    folder:write("play.lua", function()
      assert(os.setlocale(arg[1]))
      for _, name in ipairs({ "a:a", "a:b", "a:c" }) do
        aggro.world.load(name)
        aggro.world.spawn("base:chicken", vec3(0, 1, 0))
        aggro.sim.step(30)
        print(
          aggro.sim.hash(),
          math.floor(
            aggro.physics.raycast(vec3(2, 2, 0), vec3(2, -2, 0), { actors = false }).position.y
                * 1000
              + 0.5
          )
        )
      end
    end)
    folder:shell("localedef -i de_DE -f ISO-8859-1 ./de_DE")
    local command = ("LOCPATH=$PWD %s sim --mod a play.lua "):format(support.quote(support.aggro))
    local plain, status = folder:shell(command .. "C")
    assert.equal(0, status)
    assert.matches("\t250\n.*\t328\n$", plain)
    assert.equal(plain, (folder:shell(command .. "de_DE")))
  end)

  it("can be used as the manuals show", function()
    local level = support.read("docs/levels.md"):match("```lua\n(.-)```")
    folder:mod("wolves", {
      ["assets/levels/den.lua"] = level,
      ["assets/models/Fox.glb"] = support
        .read("tests/spec/fixtures/arm.gltf")
        :gsub('("animations".-"name": *")[^"]*', "%1Walk"),
      ["scripts/enemies/fox.lua"] = support.read("docs/assets.md"):match("```lua\n(.-)```")
        .. 'aggro.enemy("wolf", { extends = "fox" })',
    })
    local _, errors = folder:sim("--mod wolves", function()
      world.load("wolves:den")
      sim.step(120)
      assert(world.actors({ type = "wolves:wolf" })[1]:position().z < 5)
    end)
    assert.equal("", errors)
  end)

  for name, model in pairs({
    Fox = { scale = 0.0125, clip = "Walk", socket = "b_LeftFoot02_018" },
    CesiumMan = { scale = 1.2, clip = "1", socket = "leg_joint_L_5" },
    Knight = { scale = 0.75, clip = "Walking_A", socket = "foot.l" },
    blaster = { scale = 1 },
    ["enemy-flying"] = { scale = 1 },
  }) do
    it("make a walking enemy in ten lines: " .. name, function()
      local path = support.data("models/" .. name .. ".glb") or pending("it needs AGGRO_TEST_DATA")
      folder:shell(("cp -r %s a/assets/"):format(support.quote(path:match("^(.*)/"))))
      folder:shell("chmod -R u+w a")
      folder:write("a/scripts/enemies/guest.lua", function()
        local guest = aggro.enemy(
          "guest",
          { model = "models/" .. name .. ".glb", scale = model.scale, speed = 2, start = "walk" }
        )
        guest.states.walk = {
          enter = function(self)
            if model.clip then self:play(model.clip) end
          end,
          update = function(self)
            self:move_to(vec3(0, 0, 6))
          end,
        }
      end)
      local _, errors = folder:sim("--mod a", function()
        floor()
        local guest, socket, low, high =
          world.spawn("a:guest", vec3()), model.socket, math.huge, -math.huge
        assert(sim.step_until(function()
          local foot = socket and guest:socket(socket) - guest:position() or vec3()
          low, high = math.min(low, foot.z), math.max(high, foot.z)
          assert(foot.y > -0.05 and foot.y < 0.6)
          return guest:position().z > 5
        end, 300))
        assert(not socket or high - low > 0.2 and high - low < 1.5)
      end)
      assert.equal("", errors)
    end)
  end
end)
