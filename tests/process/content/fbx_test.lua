local fbx = require "content.fbx"
local shipped = require "shipped"
local snake = require "content.fbx_snake"
local support = require "support"
local contains = support.contains

local FORMS = {
  text = fbx.text,
  binary = fbx.binary,
  wide = function(elements)
    return fbx.binary(elements, 7700)
  end,
}
local MODEL = "a/assets/models/snake.fbx"

describe("an FBX file", function()
  local folder, picture
  before_each(function()
    folder = support.folder()
    folder:mod("a", {
      ["scripts/enemies/snake.lua"] = function()
        local enemy = aggro.enemy("snake", {
          model = "models/snake.fbx",
          markers = { Sway1 = { half = 0.5 } },
          start = "sway",
        })
        enemy.states.sway = {
          enter = function(self)
            self:play("Sway1", { loop = false })
          end,
        }
      end,
    })
    folder:write(MODEL, fbx.binary(snake({})))
    picture = folder:shell("convert -size 8x8 xc:lime png:-")
  end)
  after_each(function()
    folder:remove()
  end)

  local function warnings()
    return select(2, folder:sim("--mod a", 'floor() world.spawn("a:snake", vec3())'))
  end

  for name, form in pairs(FORMS) do
    it("plays a take by its short name, with an embedded texture, as " .. name, function()
      local options = { sides = 200, texture = "C:\\art\\skin.png", embedded = picture }
      folder:write(MODEL, form(snake(options)))
      local output, errors = folder:sim("--mod a", function(floor)
        floor()
        local actor = world.spawn("a:snake", vec3())
        sim.step(90)
        local bone = actor:socket("Bone2") - actor:position()
        print(actor:animation(), actor:has_clip("Rig|Sway1"), ("%.3f"):format(bone.y))
      end)
      assert.same({ "Sway1\ttrue\t0.433\n", "" }, { output, errors })
    end)

    it("is refused by name wherever it is cut short, as " .. name, function()
      local bytes = form(snake({}))
      for size = 0, #bytes - 30, math.floor(#bytes / 9) do
        folder:write("cut.fbx", bytes:sub(1, size))
        local _, errors, status = folder:run("model cut.fbx")
        assert.equal(1, status)
        assert.matches("cut%.fbx: it is .*cut short", errors)
      end
    end)
  end

  it("is refused if a compressed array is damaged", function()
    local bytes = fbx.binary(snake({ sides = 200 }))
    local at = bytes:find("Vertices", 1, true) + 200
    folder:write("bad.fbx", bytes:sub(1, at) .. "rubbish" .. bytes:sub(at + 8))
    local _, errors, status = folder:run("model bad.fbx")
    assert.equal(1, status)
    contains(errors, "bad.fbx: it is damaged")
  end)

  it("has its texture found where downloads put them", function()
    for path, place in pairs({
      ["C:\\Users\\Ann\\Skin.PNG"] = "models/skin.png",
      ["..\\..\\old.fbm\\skin.png"] = "models/old.fbm/skin.png",
      ["/home/ann/skin.png"] = "models/Snake.fbm/skin.png",
      ["D:\\50%20\\skin.psd"] = "Textures/skin.png",
    }) do
      folder:shell("rm -r a/assets")
      folder:write(MODEL, fbx.binary(snake({ texture = path })))
      contains(warnings(), "snake.fbx: cannot find its texture")
      folder:write("a/assets/" .. place, picture)
      assert.equal("", warnings())
    end
  end)

  it("reads no texture from outside its mod", function()
    folder:write("bumps.png", picture)
    folder:write(MODEL, fbx.text(snake({ texture = "../../../bumps.png", slot = "NormalMap" })))
    contains(warnings(), "cannot find its texture bumps.png")
  end)

  it("is reloaded, and a broken one leaves the old one playing", function()
    folder:write(MODEL, fbx.text(snake({})))
    local output, errors = folder:sim("--mod a", function(floor, edit)
      floor()
      local actor = world.spawn("a:snake", vec3())
      for _, change in ipairs({ { "0.0, 50.0", "0.0, 80.0" }, { "Connections", "}" } }) do
        edit("a/assets/models/snake.fbx", change[1], change[2])
        local reloaded, reason = sim.reload()
        local length = (actor:socket("Bone2") - actor:socket("Bone1")):length()
        print(reloaded or reason:match("snake.fbx: it is damaged"), ("%.1f"):format(length))
      end
    end)
    assert.equal("true\t0.8\nsnake.fbx: it is damaged\t0.8\n", output, errors)
  end)

  it("is known to check", function()
    assert.equal(0, select(3, folder:run("check a")))
    folder:shell("sed -i 's/play(\"Sway1/play(\"Sway7/' a/scripts/enemies/snake.lua")
    local output, errors, status = folder:run("check a")
    assert.equal(1, status)
    contains(output .. errors, '"Sway7" (did you mean "Sway1"?)')
  end)

  it("may be a level, unless it has no triangles", function()
    local elements = snake({})
    folder:write("a/assets/levels/tower.fbx", fbx.binary(elements))
    table.remove(elements[2].children, 2)
    folder:write("a/assets/levels/moves.fbx", fbx.binary(elements))
    local output = folder:sim("--mod a", function()
      world.load("a:tower")
      print(("%.2f"):format(aggro.physics.raycast(vec3(0, 0.5, 3), vec3(0, 0.5, 0)).position.z))
      print(pcall(world.load, "a:moves"))
    end)
    assert.matches("^0.20\nfalse\t.*moves.fbx has no triangles, only clips", output)
  end)

  it("makes a packed game carry the converter, which other games do without", function()
    local script =
      'local actor = aggro.world.spawn("base:crate", vec3(), { model = "g:snake.fbx" })'
    folder:write("script.lua", script .. ' print(actor:has_clip("Sway1"))')
    folder:run("new game g")
    shipped.pack(folder, "g -o plain")
    assert.is_nil(shipped.names(folder, "plain/lib"):find("converter"))
    folder:write("g/assets/snake.fbx", fbx.binary(snake({ texture = "C:\\skin.png" })))
    folder:write("g/assets/snake.fbm/skin.png", picture)
    shipped.pack(folder, "g -o out")
    assert.same({ "true\n", 0 }, { shipped.run(folder, "out/g sim script.lua") })
    local loaded = folder:shell("ldd out/lib/converter/aggro-convert")
    for _, name in ipairs({ "libassimp", "libdraco", "libminizip" }) do
      assert.matches(name .. "[^\n]*/out/lib/converter/", loaded)
      assert.is_true(#folder:read(("out/licences/%s.txt"):format(name)) > 500)
    end
    contains(shipped.run(folder, "plain/g model g/assets/snake.fbx"), "packed without the reader")
  end)
end)
