local scene = require "spec.scene"
local watch = require "spec.game.watch"

local step, events, spawn = aggro.sim.step, aggro.sim.events, aggro.world.spawn

local input = aggro.sim.input

describe("the base player", function()
  local player
  before_each(function()
    watch.big_floor()
    player = spawn("player", vec3(0, 0, 0))
    step(5)
  end)

  for clip, case in pairs({
    walk = { { forward = 1 }, 4 },
    run = { { forward = 1, run = true }, 7 },
    sneak = { { forward = 1, sneak = true }, 1.8 },
    backpedal = { { forward = -1, run = true }, -2.8 },
    block = { { forward = 1, block = true }, 1.8 },
  }) do
    it("has a speed and a clip to " .. clip, function()
      input(case[1])
      step(30)
      assert.near(vec3(0, 0, case[2]), player:velocity(), 0.01)
      assert.equal(clip, (player:animation()))
    end)
  end

  it("dodges the way that it steps, or backwards, and not twice at once", function()
    watch.tap("dodge")
    assert.equal("dodge", (player:animation()))
    step(30)
    watch.tap("dodge")
    step(30)
    assert.near(vec3(0, 0, -3), player:position(), 0.3)
    input({ strafe = 1 })
    watch.tap("dodge")
    step(12)
    assert.near(vec3(-10, 0, 0), player:velocity(), 0.1)
  end)

  it("blocks what comes from in front, and cannot attack meanwhile", function()
    local before, behind = scene.actor(vec3(0, 0, 2)), scene.actor(vec3(0, 0, -2))
    input({ block = true, fire = true })
    step(5)
    assert.same({ 5, 20 }, { player:hurt(20, before), player:hurt(20, behind) })
    assert.same({}, watch.sounds("shot"))
  end)

  it(
    "is heard further off running than walking, hardly when sneaking, and furthest shooting",
    function()
      local function heard(distance, actions)
        watch.big_floor()
        spawn("player", vec3(0, 0, 0))
        scene.actor(vec3(distance, 0, 2), { hearing_range = 50, on = {} })
        input({ forward = 1, run = false, sneak = false, fire = false })
        input(actions)
        step(90)
        return #events("heard") > 0
      end
      assert.same({ false, true }, { heard(3, { sneak = true }), heard(3, {}) })
      assert.same({ false, true }, { heard(10, {}), heard(10, { run = true }) })
      assert.same({ false, true }, { heard(20, { run = true }), heard(20, { fire = true }) })
    end
  )

  it("announces a swing as it starts, and lands it after the wind-up", function()
    local dummy = scene.actor(vec3(0, 0, 2), { health = 100, movement = "none" })
    local behind = scene.actor(vec3(0, 0, -2), { health = 100, movement = "none" })
    watch.tap("swing")
    assert.same(
      { 1, 100, "attack" },
      { #events("player_attacking"), dummy:health(), (player:animation()) }
    )
    step(20)
    assert.same({ 75, 100 }, { dummy:health(), behind:health() })
    assert.near(0.92, (player:socket("tip") - player:socket("hand_right")):length(), 0.01)
  end)

  it("fires from the rifle's muzzle at 60 m/s, with a sound, and never hits itself", function()
    local dummy = scene.actor(vec3(0, 0, 31), { health = 100, movement = "none", height = 3 })
    local muzzle = player:socket("muzzle")
    input({ fire = true })
    step()
    input({ fire = false })
    assert.near(30.6 - muzzle.z, watch.wounds(dummy, 40)[1] - 5, 1)
    assert.same({ 90, 1 }, { dummy:health(), #watch.sounds("shot") })
    -- This is beside the line of sight, and in the muzzle's.
    local post =
      scene.actor(muzzle:flat() + vec3(0, 0, 1), { health = 100, movement = "none", radius = 0.1 })
    watch.tap("fire")
    step(15)
    input({ aim_pitch = -89, fire = true })
    step(30)
    assert.same({ 90, 100 }, { post:health(), player:health() })
  end)

  it("idles nervously with a living enemy within 10 m", function()
    local chicken = spawn("chicken", vec3(0, 0, 10.5), { speed = 0 })
    step(2)
    assert.equal("idle", (player:animation()))
    chicken:teleport(vec3(0, 0, 9.5))
    step(2)
    assert.equal("idle_nervous", (player:animation()))
    chicken:hurt(100)
    step(2)
    assert.equal("idle", (player:animation()))
  end)

  it("dies at 0, takes no more input, and falls with a cry", function()
    input({ forward = 1 })
    step(20)
    player:hurt(250)
    input({ fire = true, aim_yaw = 90 })
    step(30)
    assert.same({ 0, 0, "death" }, { player:health(), watch.speed(player), (player:animation()) })
    assert.near(vec3(0, 0, 1), player:forward(), 0.001)
    assert.same({ 1, 1 }, { #events("player_died"), #watch.sounds("player_death") })
    assert.same({}, watch.sounds("shot"))
  end)

  it("can be steered by a script while it gets no input", function()
    player:move_to(vec3(6, 0, 6))
    scene.until_arrived({ player }, 240)
    player:face(vec3(-9, 0, 6))
    step(5)
    assert.is_true(player:angle_to(vec3(-9, 0, 6)) < 0.1)
  end)
end)
