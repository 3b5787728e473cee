local scene = require "spec.scene"
local watch = require "spec.game.watch"

local step, events, spawn = aggro.sim.step, aggro.sim.events, aggro.world.spawn

describe("the knight", function()
  it("walks its waypoints in a loop, to within 0.3 m and without a pause", function()
    scene.floor()
    local waypoints = { vec3(3, 0, 0), vec3(3, 0, 3), vec3(0, 0, 0) }
    local knight, standing = spawn("knight", vec3(0, 0, 0), { waypoints = waypoints }), 0
    assert.near(1.5, watch.top_speed(knight, 30), 0.02)
    for _, index in ipairs({ 1, 2, 3, 1 }) do
      watch.till(function()
        standing = standing + (watch.speed(knight) < 0.1 and 1 or 0)
        return knight:distance_to(waypoints[index]) < 0.31
      end, 240)
    end
    assert.equal("patrol", knight:state())
    assert.is_true(standing < 8)
  end)

  it("roams within its patrol radius if it has no waypoints", function()
    scene.floor()
    local knight, furthest = spawn("knight", vec3(5, 0, 5), { patrol_radius = 3 }), 0
    for _ = 1, 1200 do
      step()
      furthest = math.max(furthest, knight:distance_to(knight:home()))
    end
    assert.equal("random_walk", knight:state())
    assert.near(2.5, furthest, 0.6)
  end)

  it("raises aggro once, jogs in and strikes, and goes back to its round", function()
    scene.floor()
    local knight, player = scene.facing("knight", 6)
    step(5)
    assert.equal("alert", (knight:animation()))
    assert.near(1.5 * 1.8, watch.top_speed(knight, 395), 0.02)
    assert.same({ { name = "aggro", sender = knight, target = player } }, events("aggro"))
    assert.equal(1, #watch.sounds("knight_alert"))
    assert.same(
      { "found_player", "approach", "attack", "approach", "attack" },
      { table.unpack(scene.states(knight), 1, 5) }
    )
    scene.until_state(knight, "approach", 90)
    assert.equal(100 - 10 * #events("attack_stopped"), player:health())
    step(10)
    player:hurt(100)
    scene.until_state(knight, "random_walk", 3)
    assert.equal(#events("attack_started"), #events("attack_stopped"))
  end)

  it("takes up its patrol again when it has lost the player", function()
    scene.floor({ scene.box(-20, 0, -6, 20, 3, -5) })
    local knight, player =
      scene.facing("knight", 6, { waypoints = { vec3(0, 0, 1), vec3(3, 0, 0) } })
    scene.until_state(knight, "approach", 60)
    player:teleport(vec3(0, 0, -15))
    scene.until_state(knight, "patrol", 260)
  end)

  it("stops for 0.1 s at a swing, runs back facing the player, and returns", function()
    scene.floor()
    local knight, player = scene.facing("knight", 2)
    step(5)
    watch.tap("swing")
    assert.equal("backoff", knight:state())
    assert.equal(0, watch.top_speed(knight, 4))
    assert.near(1.5 * 2.5, watch.top_speed(knight, 26), 0.02)
    assert.is_true(knight:angle_to(player) < 1)
    scene.until_state(knight, "approach", 120)
    assert.near(vec3(0, 0, -3), knight:position(), 0.4)
    assert.equal(100, knight:health())
    scene.until_state(knight, "attack", 120)
  end)

  it("minds a swing only within 20 of its radii", function()
    for distance, state in pairs({ [7.8] = "backoff", [8.2] = "found_player" }) do
      scene.floor()
      local knight = scene.facing("knight", distance, { speed = 0 })
      step(5)
      watch.tap("swing")
      assert.equal(state, knight:state())
    end
  end)

  it("dodges with a wall behind it, and blocks in a corner", function()
    local behind = scene.box(-9, 0, -2, 9, 3, -0.7)
    scene.floor({ behind })
    local knight = scene.facing("knight", 2)
    step(5)
    watch.tap("swing")
    assert.equal("dodge", knight:state())
    step(40)
    assert.is_true(math.abs(knight:position().x) > 1)

    scene.floor({ behind, scene.box(-3, 0, -1, -0.8, 3, 1), scene.box(0.8, 0, -1, 3, 3, 1) })
    knight = scene.facing("knight", 2)
    step(5)
    watch.tap("swing")
    step(25)
    assert.same({ "block", 100 }, { knight:state(), knight:health() })
  end)

  it("cannot evade in the middle of its own strike", function()
    scene.floor()
    local knight = scene.facing("knight", 2)
    scene.until_state(knight, "attack", 120)
    watch.tap("swing")
    step(25)
    assert.same({ "attack", 75 }, { knight:state(), knight:health() })
  end)

  it("flees when badly hurt, and lies dead for a while", function()
    scene.floor()
    local knight, player = scene.facing("knight", 5)
    knight:hurt(85, player)
    step(150)
    assert.equal("flee", knight:state())
    assert.is_true(knight:distance_to(player) > 9)
    knight:hurt(15, player)
    step(65)
    assert.same({ "dead", "death" }, { knight:state(), (knight:animation()) })
    step(180)
    assert.is_false(knight:exists())
  end)

  it("takes turns with five others, and they spread out", function()
    scene.floor()
    local player, knights = spawn("player", vec3(0, 0, 0), { health = 10000 }), {}
    for i = 1, 6 do
      knights[i] = spawn("knight", vec3(i - 3.5, 0, -8))
    end
    local most, attackers, sides = 0, {}, {}
    for _ = 1, 1200 do
      step()
      local striking = 0
      for index, knight in ipairs(knights) do
        if knight:state() == "attack" then
          striking, attackers[index] = striking + 1, true
          sides[math.floor((knight:position() - player:position()):yaw() % 360 / 90) + 1] = true
        end
      end
      most = math.max(most, striking)
    end
    assert.equal(2, most)
    assert.same({ true, true, true, true, true, true }, attackers)
    assert.same({ true, true, true, true }, sides)
  end)
end)
