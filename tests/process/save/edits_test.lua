-- A save that is loaded after its mods or its level have changed.
local support = require "support"

local function again()
  assert(sim.save("a.save"))
  assert(sim.load("a.save"))
end

describe("a save", function()
  local folder

  before_each(function()
    folder = support.folder()
  end)
  after_each(function()
    folder:remove()
  end)

  it("makes a mod forget what a new process would not know", function()
    folder:mod("m", {
      ["scripts/enemies/counter.lua"] = function()
        local count = 0
        local counter = aggro.actor("counter", { start = "on" })
        counter.states.on = {
          update = function(self)
            count = count + 1
            self.data.count = count
            self:emit("tick")
          end,
        }
        local function listen(self)
          aggro.on("tick", function()
            self.data.heard = (self.data.heard or 0) + 1
          end)
        end
        counter.on.spawned, counter.on.reloaded = listen, listen
      end,
    })
    local function play()
      assert(sim.load("a.save"))
      sim.step(10)
      print(world.actors()[1].data.count, world.actors()[1].data.heard)
    end
    local function script()
      floor()
      world.spawn("m:counter", vec3())
      sim.step(5)
      assert(sim.save("a.save"))
      play()
      play()
    end
    assert.equal("10\t13\n10\t13\n", (folder:sim("--mod m", script)))
    assert.equal("10\t13\n", (folder:sim("--mod m", play)))
  end)

  it("leaves a script's patches, and edits that have not been reloaded, alone", function()
    folder:mod("m", { ["scripts/enemies/a.lua"] = 'aggro.actor("a", { speed = 1 })' })
    folder:sim("--mod m", function()
      floor()
      local a = world.spawn("m:a", vec3())
      edit("m/scripts/enemies/a.lua", "1", "2")
      again()
      assert(a.props.speed == 1)
      assert(sim.reload())
      aggro.patch("m:a").props.speed = 3
      again()
      assert(a.props.speed == 3)
    end)
  end)

  it("outlives edits and changes of mods, and says what it drops", function()
    folder:mod("old", { ["scripts/init.lua"] = 'aggro.actor("ghost")' })
    folder:mod("new", { ["scripts/init.lua"] = "" })
    folder:mod("m", {
      ["assets/levels/den.lua"] = function()
        return {
          boxes = { { min = vec3(-9, -1, -9), max = vec3(9, 0, 9) } },
          spawns = { { type = "wolf", position = vec3(), props = { speed = 4 } } },
        }
      end,
      ["scripts/enemies/wolf.lua"] = function()
        local wolf = aggro.actor("wolf", { health = 50, start = "idle", data = { a = 1 } })
        wolf.states.idle, wolf.states.angry = {}, {}
      end,
    })
    folder:sim("--mod m --mod old", function()
      world.load("m:den")
      sim.step()
      local wolf = world.actors()[1]
      wolf:go("angry")
      wolf.data.a, wolf.data.friend = nil, world.spawn("old:ghost", vec3(2, 0, 0))
      wolf:move_to(wolf.data.friend)
      wolf.data.friend:after(0.1, "boo")
      assert(sim.save("a.save"))
      edit("m/scripts/enemies/wolf.lua", "50", "20")
      edit("m/scripts/enemies/wolf.lua", "angry", "calm")
      edit("m/scripts/enemies/wolf.lua", "a = 1", "a = 1, b = 2")
    end)
    local output, errors = folder:sim("--mod m --mod new", function()
      print(select(2, assert(sim.load("a.save"))))
      local wolf = world.actors()[1]
      assert(#world.actors() == 1 and wolf:health() == 20 and wolf:state() == "idle")
      assert(wolf.data.a == nil and wolf.data.b == 2 and not wolf.data.friend:exists())
      sim.step(20)
      edit("m/assets/levels/den.lua", "speed = 4", "speed = 5")
      assert(sim.reload() and #world.actors() == 1 and wolf.props.speed == 5 and #sim.errors() == 0)
    end)
    for _, warning in ipairs({
      "1 of old:ghost",
      'The mod "old" is not loaded',
      '"angry" of m:wolf is gone',
    }) do
      support.contains(output, warning)
      support.contains(errors, warning)
    end
    support.contains(
      folder:sim("", 'print(sim.load("a.save"))'),
      'its level cannot be read: there is no level "m:den"'
    )
  end)

  it("puts its actors on the ground of a level that has been edited", function()
    folder:write("room.lua", function()
      return {
        boxes = { { min = vec3(-9, -1, -9), max = vec3(9, 0, 9) } },
        spawns = {
          { type = "base:player", position = vec3(-5, 0, 0) },
          { type = "script:walker", position = vec3(5, 0, 0) },
        },
      }
    end)
    folder:sim("", function()
      aggro.actor("walker")
      world.load("room.lua")
      sim.step(5)
      assert(sim.save("a.save"))
      edit("room.lua", "vec3(9, 0, 9)", "vec3(2, 1.5, 9)")
      assert(sim.load("a.save"))
      sim.step(30)
      for _, actor in ipairs(world.actors()) do
        assert(
          actor:position().x < 2 and math.abs(actor:position().y - 1.5) < 0.05,
          tostring(actor:position())
        )
      end
    end)
  end)
end)
