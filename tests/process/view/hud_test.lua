-- The base game's HUD, judged by the pixels of screenshots.
local support = require "support"

local RED = "abs(r - 0.94) < 0.06 && abs(g - 0.28) < 0.06 && abs(b - 0.24) < 0.06"

describe("the HUD", function()
  local folder
  before_each(function()
    folder = support.folder()
  end)
  after_each(function()
    folder:remove()
  end)

  it("puts a sign over a modder's enemy only once it has noticed the player", function()
    folder:sim("", function()
      local wolf = aggro.enemy("wolf", { tint = "#404040", sight_fov = 90, start = "wait" })
      wolf.states.wait =
        { on = {
          seen = function()
            return "watch"
          end,
        } }
      wolf.states.watch = {}
      aggro.enemy("sleeper", { tint = "#404040", start = "sleep" }).states.sleep = {}
      floor()
      local player = world.spawn("base:player", vec3())
      local left = world.spawn("wolf", vec3(3, 0, 8))
      world.spawn("sleeper", vec3(-3, 0, 8))
      sim.step(30)
      sim.screenshot("unaware.png")
      left:face(player)
      sim.step(60)
      sim.screenshot("aware.png")
    end)
    local LEFT, RIGHT = "100x100+378+250", "100x100+802+250"
    assert.equal(0, folder:share("unaware.png", RED, LEFT))
    assert.is_true(folder:share("aware.png", RED, LEFT) > 0.03)
    assert.equal(0, folder:share("aware.png", RED, RIGHT))
  end)

  it("shows which side a blow came from", function()
    folder:sim("", function()
      aggro.actor("post", { movement = "none" })
      floor()
      local player = world.spawn("base:player", vec3(), { yaw = 90 })
      sim.step(5)
      player:hurt(5, world.spawn("post", vec3(0, 0, 6)))
      sim.step(30)
      sim.screenshot("right.png")
    end)
    assert.is_true(folder:share("right.png", RED, "40x120+780+300") > 0.1)
    assert.equal(0, folder:share("right.png", RED, "40x120+460+300"))
  end)

  it("is changed by the manual's examples", function()
    local files = {}
    for path, code in
      support
        .read(support.project .. "/docs/playing.md")
        :gmatch("```lua\n%-%- wolves/(%S+)\n(.-)```")
    do
      files[path] = code
    end
    files["scripts/view/probe.lua"] = function()
      local menu = require "base:view.menu"
      aggro.on("frame", function()
        menu.open("pause")
        local _, _, items = menu.top()
        items[#items - 1].choose()
        select(3, menu.top())[1].choose()
        print(menu.current(), aggro.settings.get("count"))
        menu.close()
      end)
    end
    folder:mod("wolves", files, 'dependencies = { "base" }')
    local _, errors = folder:sim("--mod wolves", function()
      floor()
      world.spawn("base:player", vec3())
      sim.screenshot("on.png")
      sim.screenshot("off.png")
    end)
    assert.equal("wolves\tfalse\nwolves\ttrue\n", errors)
    local TEXT, CORNER = "r > 0.93 && g > 0.91 && b > 0.86", "110x30+1150+670"
    assert.is_true(
      folder:share("on.png", TEXT, CORNER) > folder:share("off.png", TEXT, CORNER) + 0.03
    )
  end)
end)
