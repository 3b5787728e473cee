local maps = require "maps"
local support = require "support"
local brush, entity = maps.brush, maps.entity

local WORLD = entity("worldspawn", { maps.FLOOR })

describe("Quake's", function()
  local folder
  before_each(function()
    folder = support.folder()
    folder:copy("quake/fixtures/play.lua", "play.lua")
  end)
  after_each(function()
    folder:remove()
  end)

  it("doors that touch open together on approach, stay for whoever is near, and shut", function()
    folder:write(
      "a.map",
      WORLD
        .. entity("func_door", { angle = 90, brush(0, 0, 0, 16, 64, 96) })
        .. entity("func_door", { angle = 270, lip = 16, brush(0, -64, 0, 16, 0, 96) })
        .. entity("func_door", { angle = -1, brush(0, 200, 0, 16, 264, 96) })
    )
    folder:sim("", function()
      local play = require "play"
      local player = play.start("a.map", -160, 0, 0)
      local left, right, other = table.unpack(world.actors({ type = "base:func_door" }))
      play.wait(1)
      assert(left:state() == "shut" and #world.points("func_door") == 3)
      play.walk(1)
      play.wait(5)
      play.expect(play.moved(left), play.at(0, 56, 0))
      play.expect(play.moved(right), play.at(0, -48, 0))
      play.expect(play.moved(other), vec3())
      play.walk(1.5)
      play.wait(4)
      assert(player:position().x > 4 and left:state() == "shut" and right:state() == "shut")
      local walker = world.spawn("base:chicken", play.at(-200, 0, 0), { opens_doors = true })
      assert(aggro.nav.distance(walker, play.at(200, 0, 0), walker) < 12.6)
      walker:teleport(play.at(-40, 232, 0))
      assert(sim.step_until(function()
        return other:state() == "open"
      end, 120))
    end)
  end)

  it("doors want their key, a shot or a wire, and may toggle or start open", function()
    local function door(y, keys)
      keys[1] = brush(0, y - 32, 0, 16, y + 32, 96)
      keys.angle = -2
      keys.speed = 400
      return entity("func_door", keys)
    end
    folder:write(
      "a.map",
      WORLD
        .. door(-240, { spawnflags = 16 })
        .. entity("item_key1", { origin = "-200 -240 60", target = "bars" })
        .. door(-120, { health = 25, wait = -1 })
        .. door(0, { targetname = "gate", spawnflags = 32, message = "Elsewhere" })
        .. door(120, { targetname = "bars", spawnflags = 1, wait = -1 })
    )
    folder:sim("", function()
      local play = require "play"
      local player = play.start("a.map", -64, -240, 0)
      local keyed, shot, gate, bars = table.unpack(world.actors({ type = "base:func_door" }))
      play.expect(bars:position().y, -88 / 32)
      play.walk(1)
      assert(player:position().x < 0 and play.said() == "You need the silver key")
      play.hold({ forward = -1 }, 2.5)
      play.walk(3)
      play.wait(4)
      assert(player:position().x > 1 and keyed:state() == "open" and bars:position().y == 0)
      assert(not require("base:pieces.inventory").has(player, "silver_key"))

      player:teleport(play.at(-64, -120, 0))
      play.hold({ fire = 1 }, 0.3)
      play.wait(0.5)
      assert(shot:state() == "shut")
      play.hold({ fire = 1 }, 0.5)
      assert(shot:state() == "open" and shot:alive())

      player:teleport(play.at(-64, 0, 0))
      play.walk(1)
      assert(gate:state() == "shut" and play.said():find("Elsewhere$"))
      play.use("gate")
      play.wait(5)
      assert(gate:state() == "open")
      play.use("gate")
      play.wait(1)
      assert(gate:state() == "shut")
    end)
  end)

  it("door hurts what it shuts on and goes back, and collides as its brushes", function()
    local posts = { brush(0, 100, 0, 16, 116, 96), brush(0, 200, 0, 16, 216, 96) }
    posts.targetname = "posts"
    posts.angle = -1
    folder:write(
      "a.map",
      WORLD
        .. entity(
          "func_door",
          { targetname = "press", angle = -2, dmg = 30, brush(-64, -64, 96, 64, 64, 192) }
        )
        .. entity("func_door", posts)
    )
    folder:sim("", function()
      local play = require "play"
      local player = play.start("a.map", 0, 0, 0)
      play.use("press")
      play.wait(2)
      assert(player:health() == 70 and world.find("press"):state() == "shut")
      local function is_blocked(y)
        return aggro.physics.raycast(play.at(-32, y, 32), play.at(32, y, 32)) ~= nil
      end
      assert(is_blocked(108) and is_blocked(208) and not is_blocked(160))
      play.use("posts")
      play.wait(1)
      assert(not is_blocked(108))
      edit("a.map", "( 0 200 0 ) ( 0 200 1 ) ( 1 200 0 )", "( 0 190 0 ) ( 0 190 1 ) ( 1 190 0 )")
      play.wait(5)
      assert(not is_blocked(195) and sim.reload())
      sim.step(2)
      assert(is_blocked(195) and #world.actors({ type = "base:hull_part" }) == 2)
    end)
  end)

  it(
    "secret door steps back and aside when it is shot, and a button fires once it is in",
    function()
      folder:write(
        "a.map",
        WORLD
          .. entity("func_door_secret", { angle = 90, wait = 1, brush(0, -32, 0, 16, 32, 96) })
          .. entity(
            "func_button",
            { angle = 360, wait = -1, killtarget = "wall", brush(0, 100, 16, 16, 132, 48) }
          )
          .. entity("func_wall", { targetname = "wall", brush(100, 0, 0, 116, 64, 96) })
      )
      folder:sim("", function()
        local play = require "play"
        local player = play.start("a.map", -64, 0, 0)
        local door = world.actors({ type = "base:func_door_secret" })[1]
        play.hold({ fire = 1 }, 0.1)
        play.wait(1)
        play.expect(play.moved(door), play.at(16, 0, 0))
        play.wait(2)
        play.expect(play.moved(door), play.at(16, 64, 0))
        play.wait(4)
        play.expect(play.moved(door), vec3())
        player:teleport(play.at(-64, 116, 0))
        assert(aggro.physics.raycast(play.at(64, 32, 32), play.at(164, 32, 32)))
        play.walk(1)
        play.wait(3)
        play.expect(play.moved(world.actors({ type = "base:func_button" })[1]), play.at(12, 0, 0))
        assert(not aggro.physics.raycast(play.at(64, 32, 32), play.at(164, 32, 32)))
      end)
    end
  )

  it("plat lifts the player and sinks when it is left, and a named one waits at the top", function()
    folder:write(
      "a.map",
      entity("worldspawn", { maps.FLOOR, brush(96, -320, 0, 320, 320, 128) })
        .. entity("func_plat", { brush(0, -48, 0, 96, 48, 128) })
        .. entity("func_plat", { targetname = "p", height = 64, brush(0, 100, 120, 96, 196, 128) })
    )
    folder:sim("", function()
      local play = require "play"
      local player = play.start("a.map", -48, 0, 0)
      local plat, named = world.actors({ type = "base:func_plat" })[1], world.find("p")
      play.expect(plat:position().y, -120 / 32)
      play.walk(0.7)
      play.wait(6)
      play.expect(player:position().y, 4, 0.05)
      play.walk(1)
      play.wait(5)
      play.expect(plat:position().y, -120 / 32)
      play.expect(player:position().y, 4, 0.05)
      play.expect(play.moved(named), vec3())
      play.use("p")
      play.wait(1)
      play.expect(play.moved(named), play.at(0, 0, -64))
      aggro.actor("porter", { uses_lifts = true, speed = 4 })
      local porter = world.spawn("porter", play.at(-99, 0, 0))
      porter:move_to(play.at(250, -200, 128))
      play.wait(10)
      assert(porter:move_status() == "arrived")
    end)
  end)

  it("train carries the player by its corners, and plays on the same after a load", function()
    local function corner(name, target, origin, wait)
      return entity(
        "path_corner",
        { targetname = name, target = target, origin = origin, wait = wait }
      )
    end
    folder:write(
      "a.map",
      WORLD
        .. entity("func_train", { targetname = "t", target = "a", brush(900, 0, 0, 964, 96, 16) })
        .. corner("a", "b", "0 0 0")
        .. corner("b", "c", "100 0 0", 2)
        .. corner("c", "b", "100 100 0")
        .. entity("func_door_secret", { targetname = "t", brush(-200, 0, 0, -100, 16, 96) })
    )
    local function ride()
      local play = require "play"
      local player = play.start("a.map", 32, 48, 16)
      play.wait(1)
      play.expect(player:position(), play.at(32, 48, 16), 0.05)
      play.use("t")
      play.wait(0.5)
      assert(sim.save("a.save"))
      play.wait(2)
      play.expect(player:position(), play.at(132, 48, 16), 0.1)
      play.wait(1.55)
      play.expect(player:position(), play.at(132, 148, 16), 0.2)
      play.wait(2)
      play.expect(player:position(), play.at(132, 48, 16), 0.1)
      print(sim.hash())
    end
    local function resume()
      assert(select("#", assert(sim.load("a.save"))) == 1)
      sim.step(333)
      print(sim.hash())
    end
    assert.equal(folder:sim("", ride), (folder:sim("", resume)))
  end)
end)
