-- Light and materials, through the real pipeline. From the studio's camera, a metre at Z = 0 is 18
-- pixels, +X is to the left, and the middle of the picture is a metre up.
local studio = require "studio"
local support = require "support"

local srgb, BLACK = studio.srgb, { 0, 0, 0 }
local UNLIT = '"extensions": { "KHR_materials_unlit": {} }, '

-- 10 pixels a metre; +Z is up.
local function overhead()
  camera({ position = vec3(0, 9, 0), pitch = -90 })
end

local function grey(light)
  return { srgb(light), srgb(light), srgb(light) }
end

local function colored(factor)
  return ('"pbrMetallicRoughness": { "baseColorFactor": [%s] }'):format(factor)
end

describe("the picture", function()
  local folder
  before_each(function()
    folder = support.folder()
  end)
  after_each(function()
    folder:remove()
  end)

  local function picture(number)
    return studio.picture(folder, number)
  end

  it("shows glow, holes, blending in linear light, and backs only if two-sided", function()
    studio.square(folder, "glow", colored("0, 0, 0, 1") .. ', "emissiveFactor": [0.5, 0.2, 0]')
    studio.square(folder, "glass", UNLIT .. colored("1, 1, 1, 0.5") .. ', "alphaMode": "BLEND"')
    studio.square(folder, "front", UNLIT .. colored("0, 1, 0, 1"))
    studio.square(folder, "both", UNLIT .. colored("0, 0, 1, 1") .. ', "doubleSided": true')
    studio.square(
      folder,
      "leaf",
      UNLIT .. '"pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } }, "alphaMode": "MASK"',
      { top = '"textures": [{ "source": 0 }], "images": [{ "uri": "leaf.png" }],' }
    )
    folder:shell(
      "convert -size 16x8 xc:'#c04080' xc:'#c0408020' -append PNG32:studio/assets/leaf.png"
    )
    studio.run(folder, function()
      shots[1] = function()
        graphics.quality("medium")
      end
      shots[2] = function()
        graphics.quality("high")
      end
    end, function()
      stage({ boxes = { { min = vec3(-9, -9, -2), max = vec3(9, 9, -1), visible = false } } })
      for i, name in ipairs({ "glow", "glass", "leaf", "front", "both" }) do
        world.spawn(
          "thing",
          vec3(9 - 3 * i, 0, 0),
          { model = "studio:" .. name .. ".gltf", yaw = i > 3 and 180 or 0 }
        )
      end
      shot()
      shot()
    end)
    local seen = picture(1)
    seen:expect(52, 90, { srgb(0.5), srgb(0.2), 0 })
    seen:expect(106, 90, grey(0.5))
    seen:expect(160, 80, { 0xc0, 0x40, 0x80 })
    seen:expect(160, 100, BLACK)
    seen:expect(214, 90, BLACK)
    seen:expect(268, 90, { 0, 0, 255 })
    seen:expect(52, 112, BLACK)
    assert.is_true(picture(2):at(52, 112) > 30, "what glows has a halo on the highest preset")
  end)

  it("has the sun's light by its angle, and still shadows, on every preset", function()
    studio.square(folder, "sheet", colored("1, 1, 1, 1") .. ', "doubleSided": true')
    studio.run(folder, function()
      for i, name in ipairs({ "low", "medium", "high" }) do
        shots[i] = function()
          graphics.quality(name)
          overhead()
        end
      end
      shots[4] = function()
        graphics.quality("low")
        camera({ position = vec3(-7, 9, 0) })
      end
    end, function()
      stage({
        sun = vec3(1, 1, 0),
        sunlight = "#bcbcbc",
        meshes = { { file = "studio:sheet.gltf", position = vec3(0, -5, 0) } },
        boxes = { GROUND, { min = vec3(4, 3, 2), max = vec3(6, 3.1, 4) } },
      })
      world.spawn("thing", vec3(4, 3, -3), { box = vec3(2, 0.1, 2), yaw = 30 })
      shot()
      shot()
      shot()
      shot()
    end)
    local lit = grey(0.503 * math.sqrt(0.5))
    for number = 1, 3 do
      local seen = picture(number)
      seen:expect(200, 90, lit)
      seen:expect(140, 60, BLACK) -- under the level's slab
      seen:expect(150, 120, BLACK) -- under the actor
      seen:expect(155, 60, lit)
    end
    local before, after, soft = picture(1), picture(4), 0
    local finest = picture(3)
    for y = 102, 138 do
      for x = 132, 168 do
        local value = before:at(x, y)
        after:expect(x - 70, y, { value, value, value }, 6)
        value = finest:at(x, y)
        soft = soft + (value > 20 and value < lit[1] - 20 and 1 or 0)
      end
    end
    assert.is_true(soft > 30, "its edge is soft")
  end)

  it("lights the level and actors from a hundred lamps, but not through a wall", function()
    studio.run(folder, function()
      shots[1] = function()
        overhead()
      end
      shots[2] = function()
        graphics.quality("low")
      end
    end, function()
      local lights = {}
      for i = 1, 100 do
        lights[i] = { position = vec3(2, 2, 0), color = "#ff0000", range = 8, strength = 0.005 }
      end
      stage({
        lights = lights,
        boxes = { GROUND, { min = vec3(-1.5, 0, -8), max = vec3(-0.5, 3, 8) } },
      })
      world.spawn("thing", vec3(3, 0, 3), { box = vec3(1, 1, 1) })
      world.spawn("thing", vec3(-3, 0, 3), { box = vec3(1, 1, 1) })
      shot()
      shot()
    end)
    local near = 1 - 2 / 8
    for number = 1, 2 do
      local seen = picture(number)
      seen:expect(137, 87, { srgb(0.5 * near * near * (2 - near)), 0, 0 }, 8)
      seen:expect(195, 87, BLACK)
      assert.is_true(seen:at(126, 56) > 70)
      seen:expect(194, 56, BLACK)
    end
  end)

  it("shades the ground under a figure where there is no sun", function()
    studio.run(folder, function()
      shots[1] = function()
        graphics.quality("low")
        overhead()
      end
    end, function()
      stage({ ambient = "#808080", boxes = { GROUND } })
      world.spawn(
        "thing",
        vec3(0, 0.5, 0),
        { radius = 2, height = 4, scale = 0.01, model = "base:models/chicken.glb" }
      )
      shot()
    end, "--mod " .. support.quote(support.project))
    local seen = picture(1)
    assert.is_true(seen:at(165, 85) < seen:at(215, 85) - 15)
  end)

  it("draws a crowd's LODs in their own poses, at about their size and colour", function()
    studio.run(folder, function()
      for i = 1, 3 do
        shots[i] = function()
          graphics.quality("low")
        end
      end
    end, function()
      stage({ ambient = "#ffffff", sky = "#00ff00" })
      local function troll(place)
        return world.spawn(
          "thing",
          place,
          { model = "base:models/troll.glb", yaw = 90, tint = "#ff0000" }
        )
      end
      local watched = troll(vec3(0, -3, 2))
      shot()
      for _ = 1, 300 do
        troll(vec3(10, -3, 2)):play("run")
      end
      shot()
      watched:play("death", { loop = false })
      sim.step(200)
      shot()
    end, "--mod " .. support.quote(support.project))
    local function shape(number)
      local seen, count, sum, top = picture(number), 0, 0, 180
      for y = 92, 179 do
        for x = 110, 210 do
          local red = seen:at(x, y)
          if red > 10 then
            count, sum, top = count + 1, sum + red, math.min(top, y)
          end
        end
      end
      return count, sum / count, top
    end
    local area, red, top = shape(1)
    local coarse_area, coarse_red, coarse_top = shape(2)
    assert.are_not.equal(area, coarse_area)
    assert.near(area, coarse_area, 0.35 * area)
    assert.near(red, coarse_red, 20)
    assert.near(top, coarse_top, 4)
    assert.is_true(select(3, shape(3)) > top + 8, "it has fallen")
  end)

  it("carries a model's light with its actor", function()
    studio.square(folder, "torch", colored("0, 0, 0, 1"), {
      top = '"extensions": { "KHR_lights_punctual": { "lights": [{ "type": "point", "color": [0, 1, 0], "intensity": 2000, "range": 3 }] } },',
      node = ', "extensions": { "KHR_lights_punctual": { "light": 0 } }',
    })
    studio.run(folder, function()
      shots[1] = function()
        graphics.quality("low")
        overhead()
      end
    end, function()
      stage({ boxes = { GROUND } })
      local torch = world.spawn("thing", vec3(4, 0, 0), { model = "studio:torch.gltf" })
      shot()
      torch:teleport(vec3(-4, 0, 3))
      sim.step(2)
      shot()
    end)
    for number, place in ipairs({ { 120, 100 }, { 200, 70 } }) do
      local _, x, y = picture(number):count(function(_, green)
        return green > 20
      end)
      assert.near(place[1], x, 2)
      assert.near(place[2], y, 2)
    end
  end)

  it(
    "fades by half at the fog's distance, smooths edges, and blurs a fine texture to its mean",
    function()
      studio.square(folder, "white", UNLIT .. colored("1, 1, 1, 1"))
      studio.square(
        folder,
        "fine",
        UNLIT .. '"pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } }',
        {
          top = '"textures": [{ "source": 0 }], "images": [{ "uri": "fine.png" }],',
        }
      )
      folder:shell("convert -size 256x256 pattern:gray50 PNG24:studio/assets/fine.png")
      studio.run(folder, function()
        shots[1] = function()
          graphics.quality("medium")
          camera({ roll = 10 })
        end
        shots[3] = function()
          graphics.quality("low")
        end
      end, function()
        stage({ fog = 5 })
        world.spawn("thing", vec3(), { model = "studio:white.gltf" })
        shot()
        stage({ sky = "#00ff00" })
        world.spawn("thing", vec3(), { model = "studio:fine.gltf" })
        shot()
        shot()
      end)
      picture(1):expect(160, 90, grey(0.5))
      local function partial(red)
        return red > 20 and red < srgb(0.5) - 20
      end
      picture(2):expect(160, 90, grey(0.5), 8)
      assert.is_true(picture(2):count(partial) > 40)
      assert.equal(0, (picture(3):count(partial)))
    end
  )

  it(
    "draws a thousand enemies in the calls that it takes for ten, and nothing out of sight",
    function()
      local _, errors = studio.run(folder, function()
        for i = 1, 6 do
          shots[i] = function()
            graphics.quality("low")
            local stats = graphics.stats()
            print(stats.draw_calls, stats.instances, stats.triangles)
            if i == 4 then camera({ yaw = 180 }) end
          end
        end
      end, function()
        local boxes = {}
        for i = 0, 399 do
          boxes[i + 1] =
            { min = vec3(i % 20 - 10, -1, 30 + i / 20), max = vec3(i % 20 - 9.5, 0, 30.5 + i / 20) }
        end
        stage({ boxes = boxes })
        local function add(from, to)
          for i = from, to do
            world
              .spawn(
                "thing",
                vec3(i % 10 - 5, 0, i < 5 and 5 or 60 + i / 10),
                { model = "base:models/chicken.glb" }
              )
              :play("walk")
          end
        end
        add(0, 9)
        shot()
        shot()
        add(10, 999)
        shot()
        shot()
        shot()
        shot()
      end, "--mod " .. support.quote(support.project))
      local stats = {}
      for calls, instances, triangles in errors:gmatch("(%d+)\t(%d+)\t(%d+)") do
        table.insert(stats, {
          calls = tonumber(calls),
          instances = tonumber(instances),
          triangles = tonumber(triangles),
        })
      end
      assert.same({ 10, 1000, 0 }, { stats[3].instances, stats[4].instances, stats[6].instances })
      assert.is_true(stats[4].calls <= stats[3].calls)
      assert.is_true(stats[4].triangles - stats[3].triangles < 990 * 100, "far ones are coarse")
      assert.is_true(stats[6].triangles < stats[3].triangles - 400 * 12)
    end
  )

  it(
    "takes a mod's shader at the start and on a reload, and names the line of a broken one",
    function()
      local SKY =
        "#version 330 core\nout vec4 result;\nvoid main() {\n  result = vec4(%s, 0.0);\n}\n"
      folder:write("studio/assets/shaders/backdrop.frag", SKY:format("1.0, 0.0, 0.0"))
      studio.square(folder, "square", UNLIT .. colored("1, 1, 1, 1"))
      local output, errors = studio.run(folder, function()
        for i = 1, 4 do
          shots[i] = function()
            graphics.quality("low")
            print("meshes", graphics.stats().meshes)
          end
        end
      end, function()
        local file = "studio/assets/shaders/backdrop.frag"
        stage({})
        world.spawn("thing", vec3(), { model = "studio:square.gltf" })
        shot()
        edit(file, "1.0, 0.0, 0.0", "0.0, oops, 0.0")
        print(sim.reload())
        shot()
        edit(file, "oops", "1.0")
        edit("studio/assets/square.gltf", "1, 1, 1, 1", "0, 0, 1, 1")
        assert(sim.reload())
        shot()
        shot()
      end)
      picture(1):expect(20, 170, { 255, 0, 0 })
      assert.matches("studio/assets/shaders/backdrop.frag:4: [^\n]*oops", output)
      picture(2):expect(300, 170, { 255, 0, 0 })
      picture(3):expect(20, 170, { 0, 255, 0 })
      picture(3):expect(160, 90, { 0, 0, 255 })
      assert.matches("meshes\t1\n$", errors)

      folder:write("studio/assets/shaders/backdrop.frag", '\n#include "nothing.glsl"\n')
      errors = select(
        2,
        studio.run(folder, function()
          shots[1] = function()
            graphics.quality("low")
          end
        end, function()
          stage({ horizon = "#0000ff" })
          shot()
        end)
      )
      support.contains(errors, 'backdrop.frag:2: there is no shader "nothing.glsl"')
      picture(1):expect(160, 92, { 0, 0, 255 })
    end
  )
end)
