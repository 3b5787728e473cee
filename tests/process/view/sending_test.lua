-- What the simulation sends to the view, and what the base game's view makes of it.
local Desktop = require "desktop"
local support = require "support"

local RED = "abs(r - 0.94) < 0.06 && abs(g - 0.28) < 0.06 && abs(b - 0.24) < 0.06"
local PAPER = "r > 0.95 && g > 0.93 && b > 0.89 && b < 0.94"

describe("aggro.view.send", function()
  local folder
  before_each(function()
    folder = support.folder()
  end)
  after_each(function()
    folder:remove()
  end)

  it("gives the view each event once, in order, as it was when it was sent", function()
    folder:mod("a", {
      ["scripts/view/probe.lua"] = function()
        aggro.on("ping", function(event)
          print(event.name, event.list[1], event.who:id(), event.at.y)
        end)
      end,
    })
    local _, errors = folder:sim("--mod a", function()
      floor()
      local data = { list = { 1 }, who = world.spawn("base:crate", vec3()), at = vec3(0, 2, 0) }
      local before = sim.hash()
      assert(select("#", aggro.view.send("ping", data)) == 0)
      assert(sim.hash() == before)
      data.list[1] = 2
      sim.step(700)
      aggro.view.send("ping", data)
      sim.screenshot("a.png")
      sim.screenshot("a.png")
      assert(sim.sent("ping")[2].tick == 700 and #sim.sent("pong") == 0)
      assert(select(2, pcall(aggro.view.send, "frame")):find("one of the view's own"))
      floor()
      assert(#sim.sent() == 0)
    end)
    assert.equal("ping\t1\t1\t2.0\nping\t2\t1\t2.0\n", errors)
  end)

  it("shows a boss bar and a subtitle while they last, and shakes the camera", function()
    folder:sim("", function()
      aggro.enemy("ogre", { health = 100, movement = "none", title = "Ogre" })
      floor()
      world.spawn("base:player", vec3())
      local ogre = world.spawn("ogre", vec3(0, 0, -8))
      ogre:hurt(50)
      aggro.view.send("boss", { actor = ogre, title = "The Ogre" })
      aggro.view.send("subtitle", { text = "Stand still, little one!", speaker = ogre })
      sim.screenshot("during.png")
      sim.step(600)
      ogre:hurt(50)
      sim.step(2)
      sim.screenshot("after.png")
      aggro.view.send("shake", { position = vec3(0, 0, 40) })
      sim.screenshot("far.png")
      aggro.view.send("shake", { strength = 1 })
      sim.screenshot("shaken.png")
    end)
    local LEFT, RIGHT, FOOT = "240x8+390+96", "240x8+650+96", "300x30+490+575"
    assert.is_true(folder:share("during.png", RED, LEFT) > 0.95)
    assert.equal(0, folder:share("during.png", RED, RIGHT))
    assert.is_true(folder:share("during.png", PAPER, FOOT) > 0.01)
    assert.equal(0, folder:share("after.png", RED, LEFT))
    assert.equal(0, folder:share("after.png", PAPER, FOOT))
    assert.is_true(folder:read("after.png") == folder:read("far.png"))
    assert.is_false(folder:read("after.png") == folder:read("shaken.png"))
  end)
end)

describe("in a window", function()
  local desktop
  before_each(function()
    desktop = Desktop("640x360")
  end)
  after_each(function()
    desktop:close()
  end)

  it("a hit-stop holds the ticks, and a seek sends nothing again", function()
    desktop.folder:mod("a", {
      ["assets/levels/l.lua"] = function()
        return {
          boxes = { { min = vec3(-9, -1, -9), max = vec3(9, 0, 9) } },
          spawns = { { type = "e", position = vec3(0, 0, 5) } },
        }
      end,
      ["scripts/enemies/e.lua"] = function()
        aggro.actor("e", { start = "count" }).states.count = {
          update = function()
            aggro.view.send("ticked", { tick = aggro.world.tick() })
            if aggro.world.tick() == 10 then aggro.view.send("hit_stop", { seconds = 1 }) end
          end,
        }
      end,
      ["scripts/view/probe.lua"] = function()
        local got, again, held, last, seeks = {}, 0, 0, 0, { 5, 50, 20 }
        aggro.on("ticked", function(event)
          again = again + (got[event.tick] and 1 or 0)
          got[event.tick] = true
        end)
        aggro.on("frame", function(frame)
          local tick = aggro.world.tick()
          if aggro.game.pause() or tick >= 60 then
            aggro.game.pause(true)
            if not seeks[1] then
              print(("NOW return { again = %d, held = %s, tick = %d }"):format(again, held, tick))
            end
            return seeks[1] and aggro.timeline.seek(table.remove(seeks, 1))
          end
          held = held + (tick == last and frame.dt or 0)
          last = tick
        end)
      end,
    })
    desktop:launch("--mod a --level a:l")
    local facts = desktop:once("the last seek", { tick = 20 })
    assert.equal(0, facts.again)
    assert.is_true(facts.held >= 0.75)
  end)
end)
