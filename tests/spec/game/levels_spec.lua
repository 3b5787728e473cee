local bot = require "spec.game.bot"
local watch = require "spec.game.watch"

local world, MINUTE = aggro.world, 3600
local LEVELS = { "yard", "maze", "courtyard", "hall", "wilds" }

describe("a gate", function()
  it("does not take a player who backs into it", function()
    world.load("yard")
    aggro.sim.input({ forward = -1 })
    aggro.sim.step(180)
    assert.equal("base:yard", world.level())
    assert.is_true(world.player():position().z < world.actors({ type = "gate" })[1]:position().z)
  end)
end)

for index, name in ipairs(LEVELS) do
  describe("the " .. name, function()
    local player, quest
    before_each(function()
      world.load(name)
      aggro.sim.step()
      player, quest = world.player(), world.find("quest")
    end)

    it("can be won", function()
      watch.till(function()
        bot.fight(player, quest)
        return quest:state() == "won" or not player:alive()
      end, 3 * MINUTE)
      assert.same({ true, 1 }, { player:alive(), #aggro.sim.events("level_won") })
    end)

    it("can be lost, and tried again", function()
      watch.till(function()
        bot.surrender(player)
        return not player:alive()
      end, 3 * MINUTE)
      aggro.sim.step(5)
      assert.equal("open", quest:state())
      watch.tap("restart")
      assert.same({ "base:" .. name, 100 }, { world.level(), world.player():health() })
    end)

    it("has a gate to the hub, which has one back", function()
      assert.equal("base:hub", bot.enter(world.actors({ type = "gate" })[1]))
      assert.equal("base:" .. name, bot.enter(world.actors({ type = "gate" })[index]))
    end)
  end)
end
