-- LibreQuake's maps, against what their authors put in them.
local support = require "support"

describe("LibreQuake's", function()
  local folder
  before_each(function()
    folder = support.folder()
    folder:copy("quake/fixtures/play.lua", "play.lua")
  end)
  after_each(function()
    folder:remove()
  end)

  local function data(name)
    return support.data("levels/" .. name) or pending("it needs AGGRO_TEST_DATA")
  end

  it("e0m1 is played to its exit by a spec's bot", function()
    folder:mod("a", { ["assets/levels/e0m1.map"] = support.read(data("e0m1.map")) })
    folder:shell("mkdir a/tests")
    folder:copy("quake/fixtures/e0m1_spec.lua", "a/tests/e0m1_spec.lua")
    local output, errors, status = folder:run("test a")
    assert.equal(0, status, output .. errors)
  end)

  it("e0m1 finds 53 of its textures in the WADs, and brings its mapped monsters in", function()
    local path = data("e0m1.map")
    local _, errors = folder:sim("", function()
      local play = require "play"
      local classes = { monster_army = "base:knight", monster_enforcer = "base:robot" }
      classes.monster_dog = false
      world.load({ meshes = { { file = path } }, classes = classes })
      local player = world.spawn("base:player", play.at(300, -960, -200), { health = 1e6 })
      local function count_near(x, y)
        return #world.near(play.at(x, y, 0), 1.5, { team = "enemy" })
      end
      sim.step(10)
      assert(#world.actors({ team = "enemy" }) == 40 and count_near(-184, 128) == 0)
      player:teleport(play.at(72, -960, -170))
      sim.step(5)
      assert(
        count_near(240, 128) == 1 and count_near(-184, 128) == 1 and count_near(-328, 112) == 1
      )
    end)
    support.contains(errors, "9 textures are missing")
    assert.equal(1, support.count(errors, "warning"))
  end)

  it("e0m4's buttons open a door, feed a counter and stop a trap", function()
    local path = data("e0m4.map")
    folder:sim("", function()
      local play = require "play"
      local player = play.start(path, 904, -736, 520)
      play.wait(2)
      assert(world.find("door_trap1"):state() == "opening")
      assert(world.find("trigger_spikeshooter_1"))
      for _, button in ipairs(world.actors({ type = "base:func_button" })) do
        button:hurt(1, player)
      end
      play.wait(1)
      assert(world.find("door_secret_ceiling"):state() == "opening")
      assert(not world.find("trigger_spikeshooter_1") and not world.find("trigger_spikeshooter_2"))
    end)
  end)

  it("start has teleporters there and back, and a way to e0m1", function()
    local path = data("start.map")
    folder:sim("", function()
      local play = require "play"
      local player = play.start(path, 16, -520, -48)
      local function walk_through(yaw, x, y, facing)
        player:set("yaw", yaw)
        sim.input({ forward = 1 })
        assert(sim.step_until(function()
          return (player:position() - play.at(x, y, 0)):flat():length() < 0.2
        end, 300))
        play.hold({ forward = 0 }, 0.5)
        play.expect(player:forward(), facing)
      end
      walk_through(180, -864, -672, vec3(-1, 0, 0))
      walk_through(90, 16, -504, vec3(0, 0, 1))
      player:teleport(play.at(272, -910, -48))
      play.wait(0.2)
      assert(world.level() == "beside:e0m1", world.level())
    end)
  end)

  it("lqdm13's pads all throw the player to a floor", function()
    local path = data("lqdm13.map")
    folder:sim("", function()
      local play = require "play"
      local player = play.start(path, -384, 1088, 130)
      for _, pad in ipairs(world.actors({ type = "base:trigger_push" })) do
        player:teleport(pad:position())
        play.wait(0.5)
        assert(player:position().y > pad:position().y + 2)
        assert(sim.step_until(function()
          return player:grounded()
        end, 400) and player:alive())
      end
    end)
  end)
end)
