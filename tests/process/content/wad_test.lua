local maps = require "maps"
local support = require "support"
local wads = require "wads"
local brush, entity, contains = maps.brush, maps.entity, support.contains

local PALETTE = wads.palette({
  { 255, 0, 0 },
  { 0, 255, 0 },
  [230] = { 255, 0, 0 },
  [255] = { 255, 0, 255 },
})
local RED, GREEN = "r > 0.2 && r > 3 * g && r > 3 * b", "g > 0.2 && g > 3 * r && g > 3 * b"
local MIDDLE = "30%x20%+400+150"

-- The player faces a wall across the whole picture.
local function room(list, texture, keys, more)
  local world = keys or {}
  world.wad = list
  world[1] = maps.FLOOR
  world[2] = texture and brush(-320, -96, 0, 320, -80, 320, texture) or nil
  return entity("worldspawn", world) .. (more or "")
end

local function look(folder)
  return select(
    2,
    folder:sim("--mod a", function()
      world.load("a:hall")
      world.spawn("base:player", vec3())
      sim.step(2)
      assert(sim.screenshot("a.png"))
    end)
  )
end

describe("a map's WADs", function()
  local folder
  before_each(function()
    folder = support.folder()
  end)
  after_each(function()
    folder:remove()
  end)

  it("are found by file name, and reloaded with their palette, on actors too", function()
    local list = [[C:\Quake\lost.wad; ../../far/Two.WAD;/home/me/one.wad]]
    local gate = entity("a__gate", { brush(-320, -80, 0, 0, -72, 320, "+0Blink") })
    folder:mod("a", {
      ["scripts/init.lua"] = 'aggro.actor("gate", { movement = "none" })',
      ["assets/levels/hall.map"] = room(list, "STONE", nil, gate),
      ["assets/textures/two.wad"] = wads.file({ { "stone", 1 } }),
      ["assets/levels/one.wad"] = wads.file({ { "stone", 2 }, { "+0blink", 2 } }),
      ["assets/gfx/palette.lmp"] = PALETTE,
    })
    folder:write("swapped.lmp", wads.palette({ { 0, 255, 0 }, { 255, 0, 0 } }))
    local _, errors = folder:sim("--mod a", function()
      world.load("a:hall")
      world.spawn("base:player", vec3())
      sim.step(2)
      assert(sim.screenshot("before.png"))
      assert(os.rename("swapped.lmp", "a/assets/gfx/palette.lmp"))
      assert(sim.reload())
      assert(sim.screenshot("after.png"))
    end)
    assert.equal(0, support.count(errors, "warning"))
    local left, right = "20%x20%+100+150", "20%x20%+900+150"
    assert(folder:share("before.png", RED, left) > 0.95)
    assert(folder:share("before.png", GREEN, right) > 0.95)
    assert(folder:share("after.png", GREEN, left) > 0.95)
    assert(folder:share("after.png", RED, right) > 0.95)
  end)

  it("have holes where a { texture has the last colour, and a WAD3 needs no palette", function()
    local behind = entity("func_wall", { brush(-320, -128, 0, 320, -112, 320, "moss") })
    folder:mod("a", {
      ["assets/levels/hall.map"] = room("half.wad", "{fence", nil, behind),
      ["assets/half.wad"] = wads.file(
        { { "{fence", 1, 255 }, { "moss", 2 } },
        { palette = PALETTE }
      ),
    })
    assert.equal(0, support.count(look(folder), "warning"))
    assert.near(0.5, folder:share("a.png", "r > 3 * g && r > 3 * b", MIDDLE), 0.15)
    assert.near(0.5, folder:share("a.png", "g > 3 * r && g > 3 * b", MIDDLE), 0.15)
  end)

  it("light a WAD2's last colours in the dark, with a palette that is inside it", function()
    local dark = { ambient = "#000000", sunlight = "#000000" }
    folder:mod("a", {
      ["assets/levels/hall.map"] = room("q.wad", "sign", dark),
      ["assets/levels/q.wad"] = wads.file({ { "sign", 1, 230 } }, { lump = PALETTE }),
    })
    look(folder)
    assert.near(0.5, folder:share("a.png", "r > 0.7", MIDDLE), 0.15)
  end)

  it("are named in one warning if missing, as are damage and the lack of a palette", function()
    local lost = entity("func_wall", { brush(0, 0, 0, 8, 8, 8, "moss") })
    folder:mod("a", {
      ["assets/levels/hall.map"] = room("x/lost.wad;q.wad;gone.wad;cut.wad", "stone", nil, lost),
      ["assets/levels/q.wad"] = wads.file({ { "stone", 1 } }),
      ["assets/levels/cut.wad"] = wads.file({ { "moss", 1 } }):sub(1, -2),
    })
    local _, errors = folder:sim("--mod a", 'world.load("a:hall")')
    contains(errors, "1 texture is missing (moss); put lost.wad, gone.wad in assets/textures/")
    contains(errors, "its WAD2 textures need their game's palette; put palette.lmp beside the map")
    contains(errors, "cut.wad is left out: it is cut short")
    assert.equal(3, support.count(errors, "warning"))
  end)

  it("are packed with their palette, and others are not", function()
    folder:mod("a", {
      ["assets/levels/hall.map"] = room("q.wad", "stone"),
      ["assets/wads/q.wad"] = wads.file({ { "stone", 1 } }),
      ["assets/wads/spare.wad"] = wads.file({ { "moss", 1 } }),
      ["assets/gfx/palette.lmp"] = PALETTE,
    })
    assert.equal(0, select(3, folder:run("pack a -o a.zip")))
    local names = folder:shell("unzip -Z1 a.zip")
    contains(names, "assets/wads/q.wad")
    contains(names, "assets/gfx/palette.lmp")
    assert.equal(0, support.count(names, "spare.wad"))
  end)
end)
