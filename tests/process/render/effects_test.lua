-- Effects and the overlay, through the real pipeline. From the studio's camera, a metre at Z = 0 is
-- 18 pixels, +X is to the left, and the middle of the picture is a metre up.
local studio = require "studio"
local support = require "support"

local BLACK, RED, WHITE = { 0, 0, 0 }, { 255, 0, 0 }, { 255, 255, 255 }
local function low()
  shots[1] = function()
    graphics.quality("low")
  end
end

local function reddish(red, green)
  return red > green + 40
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

  it("shows bursts that move with the ticks alone, and end", function()
    studio.run(folder, low, function()
      stage({ ambient = "#ffffff" })
      for i, style in ipairs({ "spark", "glow", "smoke", "chip" }) do
        fx.burst(vec3(10 - 4 * i, 0, 0), {
          style = style,
          color = "#ff0000",
          size = 0.5,
          direction = vec3(0, 1, 0),
          spread = 0,
          speed = 8,
          gravity = 0,
          lifetime = 1,
        })
      end
      sim.step(3)
      shot()
      shot()
      sim.step(25)
      shot()
      sim.step(40)
      shot()
    end)
    assert.is_true(picture(1).bytes == picture(2).bytes)
    local early, late = picture(1), picture(3)
    for x = 52, 268, 72 do
      assert.is_true(reddish(early:at(x, 102)), "at first, at " .. x)
      assert.is_false(reddish(late:at(x, 108)), "later, at " .. x)
    end
    assert.is_true(select(3, late:count(reddish)) < 85)
    assert.equal(0, (picture(4):count(reddish)))
  end)

  it("shows beams, tracers, flashes and lights, from the simulation and the view", function()
    studio.run(folder, function()
      low()
      shots[2] = function()
        aggro.fx.beam(vec3(-8, 5, 0), vec3(8, 5, 0), { color = "#ff0000", width = 0.3 })
      end
    end, function()
      stage({ boxes = { { min = vec3(-8, -3, 0), max = vec3(-4, 1, 1), color = "#ffffff" } } })
      local struck, flashed =
        world.spawn("thing", vec3(2, 0, 0)), world.spawn("thing", vec3(0, 0, 0))
      shot()
      aggro.physics.fire({ from = vec3(7, -3, 0), direction = vec3(-1, 0, 0), speed = 30 })
      sim.step(6)
      struck:hurt(1)
      fx.flash(flashed, { color = "#00ff00", lifetime = 0.5 })
      fx.beam(vec3(-8, 4, 0), vec3(8, 4, 0), { color = "#ff0000", width = 0.3 })
      fx.light(vec3(-6, -1, -1), { color = "#ff0000", range = 3 })
      shot()
      sim.step(60)
      shot()
    end)
    local before, during, after = picture(1), picture(2), picture(3)
    for name, place in pairs({
      beam = { 160, 36 },
      view = { 160, 18 },
      hurt = { 124, 92 },
      light = { 268, 126 },
      tracer = { 80, 162 },
    }) do
      local x, y = table.unpack(place)
      assert.is_true(during:at(x, y) > 100, name)
      before:expect(x, y, BLACK, 40)
      after:expect(x, y, BLACK, 40)
    end
    assert.is_true(select(2, during:at(160, 92)) > 200)
    after:expect(160, 92, BLACK)
  end)

  it("stops a decal at the level's edge, and keeps one on a limb that moves", function()
    local output = studio.run(folder, function()
      low()
      shots[2] = function()
        camera({ position = vec3(0, 1, -2) })
      end
    end, function()
      stage({ ambient = "#ffffff", boxes = { { min = vec3(0, -3, 0), max = vec3(4, 4, 1) } } })
      fx.decal(vec3(0, 1, 0), vec3(0, 0, -1), { size = 4, style = "splat", color = "#ff0000" })
      shot()
      stage({ ambient = "#ffffff" })
      local knight = world.spawn(
        "thing",
        vec3(),
        { model = "base:models/knight.glb", yaw = 180, tint = "#004000" }
      )
      local chest = vec3(0, 1.25, -0.4)
      fx.decal(
        chest,
        vec3(0, 0, -1),
        { actor = knight, size = 0.3, style = "splat", color = "#ff0000" }
      )
      shot()
      knight:teleport(vec3(1, 0, 0))
      sim.step(2)
      shot()
      knight:play("death", { loop = false })
      sim.step(150)
      print(knight:position().y)
      shot()
    end, "--mod " .. support.quote(support.project))
    assert.is_true(reddish(picture(1):at(152, 90)))
    assert.is_false(reddish(picture(1):at(168, 90)))
    local count, x, y = picture(2):count(reddish)
    assert.is_true(count > 20)
    assert.near(160, x, 3)
    assert.near(78, y, 4)
    assert.near(111, select(2, picture(3):count(reddish)), 5)
    -- The actor has not moved, but its chest is on the ground.
    assert.equal(0, tonumber(output))
    assert.is_false(reddish(picture(4):at(111, 78)))
  end)

  it("is the only thing that effects change", function()
    local function script(effects)
      return function()
        world.load("base:yard")
        for _ = 1, 90 do
          sim.step(1)
          for _ = 1, effects do
            local player = world.player()
            assert(
              select(
                "#",
                aggro.fx.burst(player),
                aggro.fx.beam(player, vec3()),
                aggro.fx.flash(player),
                aggro.fx.light(player)
              ) == 3
            )
          end
        end
        print(sim.hash(), math.random(1000000))
      end
    end
    assert.equal((folder:sim("", script(0))), (folder:sim("", script(30))))
  end)

  it("has panels, shapes, images, faces and a held model, at any size", function()
    studio.square(folder, "card", '"extensions": { "KHR_materials_unlit": {} }')
    folder:shell("convert -size 8x8 xc:red xc:blue +append PNG24:studio/assets/flag.png")
    local _, errors = studio.run(folder, function()
      shots[1] = function()
        graphics.quality("low")
        ui.rect(0, 0, 40, 40, "#ff0000", { radius = 20 })
        ui.rect(50, 0, 40, 40, "#ff0000", { border = 4 })
        ui.rect(100, 0, 40, 40, "#000000", { bottom = "#ffffff" })
        ui.polygon({ 150, 0, 190, 0, 190, 40, 170, 10, 150, 40 }, "#ff0000")
        ui.line(200, 0, 240, 40, "#ff0000", 4)
        print("image", ui.image("flag.png", 250, 0, 40))
        ui.image("flag.png", 250, 20, 40, 20, { angle = 180 })
        ui.text("█", 10, 60, { size = 60, outline = "#ff0000" })
        print(
          ui.measure("iii", { font = "mono" }) == ui.measure("WΩé", { font = "mono" }),
          ui.measure("é", { font = "bold" }) > ui.measure("é")
        )
        print(graphics.font_licence():match("Permission is hereby granted"))
        aggro.draw.held("card.gltf", vec3(0, 0, 5), { roll = 90, tint = "#00ff00", scale = 2 })
      end
      shots[2] = function()
        aggro.window.resize(400, 600)
        ui.rect(390, 590, 10, 10)
        ui.image("flog.png", 0, 500, 16)
      end
    end, function()
      stage({ boxes = { { min = vec3(-9, -9, -4), max = vec3(9, 9, -3) } } })
      shot()
      shot()
    end)
    local seen = picture(1)
    for _, place in ipairs({
      { 20, 20 },
      { 52, 20 },
      { 155, 10 },
      { 220, 20 },
      { 255, 10 },
      { 285, 30 },
    }) do
      seen:expect(place[1], place[2], RED)
    end
    for _, place in ipairs({ { 2, 2 }, { 70, 20 }, { 170, 30 }, { 230, 10 }, { 140, 90 } }) do
      seen:expect(place[1], place[2], BLACK)
    end
    seen:expect(120, 20, { 131, 131, 131 })
    seen:expect(25, 90, WHITE)
    seen:expect(8, 90, RED)
    seen:expect(200, 90, { 0, 255, 0 })
    support.contains(errors, "image\t40.0\t20.0\ntrue\ttrue\nPermission is hereby granted\n")
    support.contains(errors, 'studio has no image "flog.png" (did you mean "flag.png"?)')
    seen = picture(2)
    assert.same({ 400, 600 }, { seen.width, seen.height })
    seen:expect(395, 595, WHITE)
  end)

  it("refuses bad arguments by name", function()
    studio.square(folder, "card", "")
    local _, errors = studio.run(folder, function()
      shots[1] = function()
        graphics.quality("low")
        local fx, held, nan = aggro.fx, aggro.draw.held, 0 / 0
        for _, call in ipairs({
          { fx.burst, vec3(), { count = 1e9 } },
          { fx.burst, vec3(), { style = "smok" } },
          { fx.beam, vec3() },
          { fx.light, vec3(), { range = nan } },
          { fx.flash, vec3() },
          { graphics.quality, "ultra" },
          { ui.polygon, { 1, 2, 3, 4, 5, nan } },
          { ui.rect, 0, 0, 1, 1, nil, { radius = -1 } },
          { held, "card.gltf", vec3(), { clip = "run" } },
          { held, "card.gltf", vec3(), { attach = { lamb = "card.gltf" } } },
        }) do
          print(select(2, pcall(table.unpack(call, 1, 7))))
        end
      end
    end, function()
      stage({})
      shot()
    end)
    for _, part in ipairs({
      '"count" must be a number from 0 to 256',
      'did you mean "smoke"',
      "argument #2 (to)",
      '"range" must be',
      "argument #1 (actor)",
      '"low", "medium" or "high", not "ultra"',
      'ui.polygon: "y" must be',
      '"radius" must be',
      'has no clip "run"',
      'did you mean "lamp"',
    }) do
      support.contains(errors, part)
    end
  end)
end)
