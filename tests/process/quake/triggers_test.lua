local maps = require "maps"
local support = require "support"
local brush, entity, contains = maps.brush, maps.entity, support.contains

local WORLD = entity("worldspawn", { maps.FLOOR })

local function volume(class, x, y, keys)
  keys[1] = brush(x - 32, y - 32, 0, x + 32, y + 32, 64, "trigger")
  return entity(class, keys)
end

local function gate(name, y)
  return entity("func_door", { targetname = name, wait = -1, brush(280, y, 0, 296, y + 32, 96) })
end

describe("Quake's", function()
  local folder
  before_each(function()
    folder = support.folder()
    folder:copy("quake/fixtures/play.lua", "play.lua")
  end)
  after_each(function()
    folder:remove()
  end)

  it("triggers fire once, again, late, by count and for one who faces their way", function()
    folder:write(
      "a.map",
      WORLD
        .. volume("trigger_multiple", 0, 0, { target = "count", wait = 1 })
        .. entity("trigger_counter", { targetname = "count", count = 3, target = "relay" })
        .. entity(
          "trigger_relay",
          { targetname = "relay", delay = 2, target = "gate", killtarget = "trap", message = "Go" }
        )
        .. volume("trigger_hurt", 0, 200, { targetname = "trap", dmg = 7 })
        .. volume("trigger_once", 0, -100, { angle = 180, message = "Back", target = "lamp" })
        .. entity("light", { origin = "0 -100 64", targetname = "lamp", spawnflags = 1 })
        .. volume("trigger_secret", 0, -200, {})
        .. gate("gate", 0)
    )
    folder:sim("", function()
      local play = require "play"
      local player = play.start("a.map", 0, 200, 0)
      play.wait(1.5)
      assert(player:health() == 86)
      player:teleport(vec3())
      play.wait(3.5)
      assert(play.said() == "{count} to go|{count} to go|That was the last")
      assert(world.find("gate"):state() == "shut" and world.find("trap"))
      play.wait(1)
      assert(world.find("gate"):state() ~= "shut" and not world.find("trap"))
      player:teleport(play.at(0, -100, 0))
      play.wait(0.5)
      assert(play.said():find("Go$") and not world.find("lamp").props.light)
      play.hold({ aim_yaw = 180 }, 1)
      player:teleport(play.at(0, -200, 0))
      play.wait(1)
      assert(
        play.said():find("Go|Back|You have found a secret$") and world.find("lamp").props.light
      )
    end)
  end)

  it("teleporter turns the player, a named one brings monsters, and a push has its arc", function()
    folder:write(
      "a.map",
      entity("worldspawn", { classes = "monster_dog=base:chicken", maps.FLOOR })
        .. volume("trigger_teleport", 0, 0, { target = "there" })
        .. entity(
          "info_teleport_destination",
          { targetname = "there", origin = "200 0 8", angle = 90 }
        )
        .. volume("trigger_teleport", 0, 200, { target = "there", targetname = "ambush" })
        .. entity("monster_dog", { origin = "0 200 24", targetname = "dog" })
        .. volume("trigger_push", -280, -200, { angles = "-45 0 0", speed = 50 })
        .. volume("trigger_push", -280, 100, { target = "top" })
        .. entity("target_position", { targetname = "top", origin = "-180 100 200" })
    )
    folder:sim("", function()
      local play = require "play"
      local player = play.start("a.map", -64, 0, 0)
      local dog = world.find("dog")
      dog:set("speed", 0)
      play.walk(0.5)
      play.wait(0.5)
      assert(player:position().x > 6 and player:forward().z < -0.99)
      player:teleport(play.at(-280, -200, 0))
      assert(dog:position().x < 1)
      play.use("ambush")
      play.expect(dog:position(), play.at(200, 0, 0), 0.5)
      play.hold({ aim_yaw = -90, forward = 1 }, 0.2)
      assert(sim.step_until(function()
        return player:grounded()
      end, 300))
      -- It leaves the trigger 45 units on and up, at 500 units a second under a gravity of 800.
      play.expect(player:position().x * 32, -280 + 45 + 352, 20)
      play.wait(0.2)
      assert(player.props.acceleration == 50)
      player:teleport(play.at(-280, 100, 0))
      play.wait(1.3)
      play.expect(player:position(), play.at(-170, 100, 250), 1)
    end)
  end)

  it("items heal, traps shoot, lava burns, and the player swims out of water", function()
    local ground = {
      brush(-320, -320, -200, 320, 320, -192),
      brush(-320, -320, -192, -100, 320, 0),
      brush(100, -320, -192, 320, 320, 0),
      brush(-100, -320, -192, 100, 0, -16, "*water1"),
      brush(-100, 100, -192, 100, 320, -16, "*lava1"),
    }
    folder:write(
      "a.map",
      entity("worldspawn", ground)
        .. entity("item_health", { origin = "200 -200 40", spawnflags = 1 })
        .. entity("trap_spikeshooter", { origin = "-200 0 32", angle = 270, targetname = "trap" })
    )
    folder:sim("", function()
      local play = require "play"
      local player = play.start("a.map", -200, -184, 0)
      for _ = 1, 2 do
        play.use("trap")
        play.wait(1)
      end
      assert(player:health() == 82)
      play.walk(1.2)
      play.hold({ forward = 1, aim_pitch = -80 }, 0.5)
      play.wait(1)
      local depth = player:position().y
      assert(depth < -2.5 and depth > -5.5, depth)
      play.hold({ jump = 1 }, 2)
      play.walk(1.5)
      assert(player:position().x > 3.2 and player:position().y > -0.01, tostring(player:position()))
      player:teleport(play.at(216, -184, 0))
      play.wait(0.2)
      assert(player:health() == 97)
      player:teleport(play.at(0, 200, -100))
      play.wait(1.2)
      assert(not player:alive())
    end)
  end)

  it("exit leads to the map beside it, and from the last to the ending", function()
    local start = entity("info_player_start", { origin = "0 0 24" })
    local first = WORLD
      .. start
      .. entity("item_key2", { origin = "0 0 24" })
      .. entity("item_sigil", { origin = "0 0 24" })
      .. volume("trigger_changelevel", 100, 0, { map = "two" })
    local second = WORLD .. start .. volume("trigger_changelevel", 100, 0, { map = "three" })
    folder:mod("a", { ["assets/levels/one.map"] = first, ["assets/levels/two.map"] = second })
    folder:write("one.map", first)
    folder:write("two.map", second)
    folder:sim("--mod a", function()
      local play, inventory = require "play", require "base:pieces.inventory"
      for _, level in ipairs({ "a:one", "one.map" }) do
        play.start(level, 0, 0, 0)
        play.walk(0.7)
        assert(world.level():find(":two$") and not require("base:game").won())
        assert(
          inventory.has(world.player(), "rune") and not inventory.has(world.player(), "gold_key")
        )
        assert(sim.save("a.save") and sim.load("a.save"))
        play.walk(1)
        assert(require("base:game").won())
      end
    end)
  end)

  it("map ends a standalone game, whose difficulty chooses its entities", function()
    folder:mod("a", {
      ["scripts/init.lua"] = 'aggro.actor("hero", { team = "player", movement = "character" })',
      ["assets/levels/one.map"] = WORLD
        .. entity("info_player_start", { origin = "0 0 24" })
        .. entity("func_wall", { spawnflags = 768, brush(32, -320, 0, 48, 320, 96) })
        .. volume("trigger_changelevel", 100, 0, { map = "e1m2" }),
    }, 'standalone = true, levels = { "one" }, player = "hero"')
    folder:sim("--game a", function()
      for _, difficulty in ipairs({ "hard", "normal" }) do
        world.start("a:one", { difficulty = difficulty })
        world.player():move(vec3(1, 0, 0))
        sim.step(120)
        assert(require("base:game").won() == (difficulty == "normal"))
      end
    end)
  end)

  it("monsters take the nearest class's type, and fire their targets as they die", function()
    local map = entity(
      "worldspawn",
      { classes = "monster_ogre = ogre, monster_dog=ogre", maps.FLOOR }
    ) .. entity(
      "monster_dog",
      { origin = "0 100 24", angle = 90, targetname = "dog", target = "gate" }
    ) .. entity("monster_ogre", { origin = "0 200 24", targetname = "ogre", target = "p1" }) .. entity(
      "monster_army",
      { origin = "0 -100 24", targetname = "army", spawnflags = 256 }
    ) .. entity("path_corner", { origin = "64 0 8", targetname = "p1", target = "p2" }) .. entity(
      "path_corner",
      { origin = "96 0 8", targetname = "p2", target = "p1" }
    ) .. entity("func_wall", { spawnflags = 1792, brush(-200, -32, 0, -100, 32, 64) }) .. gate(
      "gate",
      0
    )
    folder:mod("a", {
      ["scripts/init.lua"] = function()
        for _, name in ipairs({ "wolf", "ogre", "grunt" }) do
          aggro.actor(name, { health = 10 })
        end
      end,
      ["assets/levels/hall.map"] = map,
      ["assets/levels/turned.lua"] = function()
        return {
          meshes = { { file = "levels/hall.map", position = vec3(50, 0, 0), yaw = 90, scale = 2 } },
          classes = { monster_dog = { type = "wolf", props = { health = 3 } } },
          skill = 0,
        }
      end,
    }, 'classes = { monster_army = "grunt", monster_ogre = "grunt" }')
    local _, errors = folder:sim("--mod a", function()
      local play = require "play"
      play.start("a:hall", 0, 0, 0)
      assert(world.find("army"):is("a:grunt") and world.find("dog"):is("a:ogre"))
      assert(world.find("ogre"):is("a:ogre") and world.find("ogre").props.waypoints[2].x == 3)
      assert(not aggro.physics.raycast(play.at(-64, 0, 32), play.at(-300, 0, 32)))
      play.start("a:turned", 1600, 0, 0)
      local dog, door = world.find("dog"), world.find("gate")
      assert(dog:is("a:wolf") and dog:health() == 3 and not world.find("army"))
      play.expect(dog:position(), vec3(50 - 6.25, 0, 0), 0.05)
      play.expect(dog:forward(), vec3(-1, 0, 0))
      play.wait(1)
      assert(door:state() == "shut")
      dog:hurt(3)
      play.wait(1)
      play.expect(play.moved(door), vec3(0, 0, -0.5))
    end)
    assert.equal("", errors)
  end)

  it("monster with no type is warned of, and counts as killed once its place is seen", function()
    folder:write(
      "a.map",
      entity("worldspawn", { maps.FLOOR, brush(0, -100, 0, 16, 100, 128) })
        .. entity("monster_boss", { origin = "100 0 90", target = "gate" })
        .. gate("gate", 0)
    )
    local _, errors = folder:sim("", function()
      local play = require "play"
      local player = play.start("a.map", -100, 0, 0)
      play.wait(1)
      assert(world.find("gate"):state() == "shut")
      player:teleport(play.at(100, 200, 0))
      play.wait(1)
      assert(world.find("gate"):state() == "open")
    end)
    contains(errors, 'its monsters are left out (monster_boss); give them types with "classes"')
  end)
end)
