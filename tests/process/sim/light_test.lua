-- Actors' lights and `sight_in_dark`, through saves, reloads, threads and the tools.
local support = require "support"

local function types()
  aggro.actor("sconce", { extends = "base:lantern", light = { range = 6, offset = vec3() } })
  local guard = aggro.enemy("guard", { sight_range = 25, sight_in_dark = 0.1, start = "walk" })
  guard.states.walk = {
    run = function(self)
      self:set("light", self:id() % 20 == 0 and math.random() < 0.7 and { range = 5 })
      self:move_to(vec3(math.random(-15, 15), 0, math.random(-15, 15)))
      self:wait(0.4)
    end,
  }
  function guard.on.seen(self)
    self.data.seen = (self.data.seen or 0) + 1
  end
  aggro.actor("thief", { team = "player", health = 9, movement = "none" })
end

local function level()
  return {
    boxes = { { min = vec3(-20, -1, -20), max = vec3(20, 0, 20) } },
    sunlight = "#000000",
    ambient = "#000000",
  }
end

describe("light", function()
  local folder
  before_each(function()
    folder = support.folder()
    folder:mod("a", { ["scripts/init.lua"] = types, ["assets/levels/night.lua"] = level })
  end)
  after_each(function()
    folder:remove()
  end)

  it("plays on alike after a load, on any number of threads", function()
    local function play()
      world.load("a:night")
      local lamp = world.spawn("base:lamp", vec3(3, 0, 3), { name = "lamp", range = 12 })
      for i = 1, 400 do
        world.spawn(i <= 30 and "a:thief" or "a:guard", vec3(i / 22, 0, 0):rotated(i * 137))
      end
      lamp:after(0.1, "off")
      lamp:after(0.9, "on")
      sim.step(40)
      assert(sim.save("a.save"))
      for _ = 1, 2 do
        assert(sim.load("a.save"))
        local dark = world.light_at(vec3(3, 1, 3))
        sim.step(40)
        print(
          sim.hash(),
          dark < world.light_at(vec3(3, 1, 3)),
          world.find("lamp").props.light.range
        )
      end
    end
    local output, errors = folder:sim("--mod a --threads 1", play)
    assert.equal("", errors)
    assert.equal(output:match("^%x+\ttrue\t12\n"):rep(2), output)
    assert.equal(output, (folder:sim("--mod a --threads 3", play)))
  end)

  it("follows edits to a type and to the level, even in a lamp that has been switched", function()
    local output, errors = folder:sim("--mod a", function()
      world.load("a:night")
      local lamp = world.spawn("a:sconce", vec3(0, 1, 0))
      lamp:after(0.05, "off")
      lamp:after(0.1, "on")
      sim.step(10)
      print(world.light_at(vec3(8, 1, 0)))
      edit("a/scripts/init.lua", "range = 6", "range = 16")
      assert(sim.reload())
      print(("%.2f"):format(world.light_at(vec3(8, 1, 0))))
      edit("a/assets/levels/night.lua", 'ambient = "#000000"', 'ambient = "#ffffff"')
      assert(sim.reload())
      print(world.light_at(vec3(19, 1, 0)))
    end)
    assert.same({ "0.0\n0.37\n1.0\n", "" }, { output, errors })
  end)

  it("is checked, unless the prop is a mod's own", function()
    folder:mod("b", {
      ["scripts/init.lua"] = function()
        aggro.actor("slip", { light = { rnage = 3 } })
        aggro.actor("dim", { extends = "base:lamp", light = { strength = -1 } })
        aggro.enemy("blind", { sight_in_dark = 30 })
        aggro.enemy("right", { light = { color = "#f80" }, sight_in_dark = 0 })
        aggro.actor("own", { light = "feather" }).on.spawned = function(self)
          print(self.props.light)
        end
      end,
    })
    local output = table.concat({ folder:run("check b") }, "", 1, 2)
    support.contains(output, 'no option "rnage" (did you mean "range"?)')
    support.contains(output, 'b:dim: "light" gives no light')
    support.contains(output, '"sight_in_dark" has no effect')
    assert.equal(3, support.count(output, "init.lua:"))
  end)

  it("is explained by the inspector, and shown by the meter", function()
    folder:write("a/scripts/view/probe.lua", function()
      local inspector = require "base:view.tools.inspector"
      local canvas = require "base:view.canvas"
      local text = canvas.text
      function canvas.text(words, ...)
        print(words)
        return text(words, ...)
      end
      aggro.on("frame", function()
        aggro.window.resize(640, 360)
        aggro.camera.set({ position = vec3(0, 30, 0), pitch = 80 })
        inspector.select(aggro.world.find("guard"))
      end)
    end)
    local _, log = folder:sim("--mod a", function()
      world.load("a:night")
      local player = world.spawn("base:player", vec3(0, 0, 10), { light_meter = true })
      world.spawn("a:guard", vec3(0, 0, 0), { name = "guard", speed = 0 })
      sim.step(2)
      sim.screenshot("first.png")
      sim.screenshot("dark.png")
      player:set("light", { strength = 2 })
      sim.screenshot("lit.png")
    end)
    support.contains(log, "too dark")
    support.contains(log, "Sees in the dark to")
    local yellow, gem = "r > 0.8 && b < 0.5", "8x8+316+339"
    assert.equal(0, folder:share("dark.png", yellow, gem))
    assert.is_true(folder:share("lit.png", yellow, gem) > 0.5)
  end)
end)
