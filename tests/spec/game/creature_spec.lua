local scene = require "spec.scene"
local watch = require "spec.game.watch"

local step, events, spawn = aggro.sim.step, aggro.sim.events, aggro.world.spawn

for _, name in ipairs({ "troll", "scorpion" }) do
  describe("the " .. name, function()
    before_each(function()
      watch.big_floor()
    end)

    it("is a creature that walks near home, and rests for 1 to 3 s", function()
      local beast, rests, resting = spawn(name, vec3(5, 0, 5), { patrol_radius = 4 }), 0, 0
      assert.is_true(beast:is("creature"))
      for _ = 1, 3000 do
        step()
        assert.is_true(beast:distance_to(vec3(5, 0, 5)) < 4.1)
        if watch.speed(beast) > 0 and resting > 5 then
          assert.near(120, resting, 62)
          rests = rests + 1
        end
        resting = watch.speed(beast) == 0 and resting + 1 or 0
      end
      assert.is_true(rests > 5)
    end)

    it("does not see behind itself, but goes to a noise", function()
      local beast, player = spawn(name, vec3(0, 0, 0), { speed = 0 }), scene.target(vec3(0, 0, -5))
      step(30)
      assert.same({}, scene.states(beast))
      player:remove()
      beast:set("speed", nil)
      aggro.world.noise(vec3(14, 0, 0), 20)
      watch.till(function()
        return beast:distance_to(vec3(14, 0, 0)) < 0.6
      end, 700)
      assert.same({ "investigate" }, scene.states(beast))
    end)

    it("locks on, roars where it stands, and charges after a player who moves", function()
      local beast, player = scene.facing(name, 9)
      step(10)
      assert.same({ "roar", 0 }, { (beast:animation()), watch.top_speed(beast, 45) })
      assert.same({ { name = "aggro", sender = beast, target = player } }, events("aggro"))
      assert.equal(10, watch.sounds(name .. "_warning")[1].range)
      step(40)
      player:teleport(vec3(6, 0, 10))
      scene.until_state(beast, "attack", 180)
      assert.same({ "warn", "charge", "attack" }, scene.states(beast))
      assert.is_true(beast:angle_to(player) <= 45)
    end)

    it("uses each of its attacks, with that attack's clip, damage and sounds", function()
      local beast, used = spawn(name, vec3(0, 0, 0)), {}
      local player = spawn("player", vec3(0, 0, 1.7), { health = 10000 })
      for _ = 1, 2400 do
        local before = player:health()
        step()
        if player:health() < before then used[beast:animation()] = before - player:health() end
      end
      for _, attack in ipairs(beast.props.attacks) do
        assert.equal(attack.damage, used[attack.clip])
        assert(watch.sounds(attack.sound:match("([%w_]+)%.wav"))[1])
        assert(watch.sounds(attack.hit_sound:match("([%w_]+)%.wav"))[1])
      end
    end)

    it("misses a player who has left its range, or the arc before it", function()
      for _, refuge in ipairs({ vec3(0, 0, 4), vec3(0, 0, 1.6):rotated(60) }) do
        watch.big_floor()
        local beast, player = scene.facing(name, 1.6)
        scene.until_state(beast, "attack", 90)
        player:teleport(refuge)
        scene.until_state(beast, "charge", 120)
        assert.equal(100, player:health())
      end
    end)

    it("can be hit from as far off as it can hit", function()
      local beast, player = scene.facing(name, 6)
      scene.until_state(beast, "warn", 3)
      player:teleport(beast:position() + vec3(0, 0, beast.props.reach - 0.01))
      watch.tap("swing")
      step(20)
      assert.equal(beast.props.health - 25, beast:health())
      assert.equal(1, #watch.sounds(name .. "_hurt"))
    end)

    it("ignores a player beyond its leash, gives up there, and starts again on sight", function()
      local beast, player = scene.facing(name, 9.5, { patrol_radius = 6, speed = 0 })
      step(10)
      assert.same({}, scene.states(beast))
      beast:set("speed", nil)
      player:teleport(vec3(0, 0, 8.5))
      scene.until_state(beast, "attack", 200)
      step(20)
      player:teleport(beast:position() + vec3(0, 0, 9.3))
      scene.until_state(beast, "go_home", 2)
      scene.until_state(beast, "patrol", 400)
      assert.is_true(beast:distance_to(beast:home()) < 0.6)
      player:teleport(beast:position() + beast:forward() * 5)
      scene.until_state(beast, "warn", 3)
      assert.equal(2, #events("aggro"))
    end)

    it("can measure its leash from home", function()
      local beast, player = scene.facing(name, 8.5, { patrol_radius = 6, leash_from = "home" })
      scene.until_state(beast, "attack", 200)
      player:teleport(vec3(0, 0, 9.3))
      scene.until_state(beast, "go_home", 2)
    end)

    it("stops thinking when dead, with its own death and sound", function()
      local beast, player = scene.facing(name, 3)
      scene.until_state(beast, "charge", 90)
      beast:hurt(1000, player)
      step(240)
      assert.same({ "dead", "death", 100 }, { beast:state(), (beast:animation()), player:health() })
      assert.equal(1, #watch.sounds(name .. "_death"))
      local swords = aggro.world.actors({ type = "dropped" })
      if name == "scorpion" then
        assert.same({}, swords)
        return assert.is_true(beast:socket("leg1_left").y < 0.4 and beast:socket("tail4").y < 1)
      end
      assert.equal(2, #swords)
      assert.is_true(swords[1]:position().y < 0.3)
      assert.error_matches(function()
        beast:socket("tip")
      end, 'has no socket "tip"')
    end)

    it("celebrates when the player dies nearby, and then goes back to its round", function()
      local near, player = scene.facing(name, -6)
      local far = spawn(name, vec3(35, 0, 35))
      step(2)
      player:hurt(100)
      step(5)
      assert.same({ "celebrate", "celebrate" }, { near:state(), (near:animation()) })
      assert.equal("patrol", far:state())
      scene.until_state(near, "patrol", 400)
    end)
  end)
end
