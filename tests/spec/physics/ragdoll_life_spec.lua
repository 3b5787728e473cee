-- What happens to a ragdoll once it is down, and when there are too many.
local dolls = require "spec.physics.dolls"
local scene = require "spec.scene"
local at, box, world, step = dolls.at, scene.box, aggro.world, aggro.sim.step

describe("a ragdoll that gets up", function()
  for _, movement in ipairs({ "walk", "character" }) do
    it("blends into its clip where it lay, clear of the wall: " .. movement, function()
      scene.floor({ box(3, 0, -20, 3.05, 4, 20) })
      local doll = dolls.limp(vec3(), { movement = movement }, { impulse = vec3(600, 200, 0) })
      doll:play("idle")
      doll:move_to(vec3(-8, 0, 0))
      dolls.until_settled(doll, 180)
      doll:stop()
      local lay, head = doll:position(), at(doll, "head")
      assert.is_true(lay.x > 2)
      doll:ragdoll(false)
      assert.near(0, (at(doll, "head") - head):length(), 1e-3)
      assert.near(0, (doll:position() - lay):length(), 0.6)
      assert.is_true(doll:position().x <= 2.62)
      while doll:ragdoll_state() do
        step()
        assert.near(0, (at(doll, "head") - head):length(), 0.15)
        assert.is_true(dolls.bounds(doll).y > -0.1)
        head = at(doll, "head")
      end
      assert.near(1.42, head.y, 0.05)
      doll:move_to(vec3(-3, 0, 0))
      scene.until_arrived({ doll }, 400)
    end)
  end

  it("in the air falls the rest of the way", function()
    scene.floor()
    local doll = dolls.limp(vec3(0, 8, 0))
    step(20)
    doll:ragdoll(false)
    step()
    assert.is_true(doll:position().y > 6)
    step(120)
    assert.near(0, doll:position().y, 0.01)
  end)
end)

describe("a ragdoll that has settled", function()
  it("falls again when it is pushed, or teleported", function()
    scene.floor()
    local doll = dolls.limp(vec3())
    dolls.until_settled(doll, 180)
    local from = doll:position()
    doll:push(vec3(5, 3, 0))
    dolls.until_settled(doll, 180)
    assert.is_true(doll:position().x > from.x + 2)
    doll:teleport(vec3(-10, 2, 5))
    dolls.until_settled(doll, 180)
    assert.near(0, (at(doll, "hips") - vec3(-10, 0, 5)):length(), 1)
  end)

  it("falls when the floor that it lies on is removed", function()
    scene.floor()
    local platform = scene.actor(vec3(), { movement = "none", box = vec3(6, 2, 6) })
    local doll = dolls.limp(vec3(0, 2, 0))
    dolls.until_settled(doll, 180)
    assert.is_true(dolls.bounds(doll).y > 2)
    platform:remove()
    dolls.until_settled(doll, 180)
    assert.is_true(dolls.top(doll) < 0.7)
  end)

  it("falls when the prop that it lies on is pushed away", function()
    scene.floor()
    local cart = scene.actor(vec3(), { movement = "body", box = vec3(4, 1, 4) })
    step(150)
    local doll = dolls.limp(vec3(0, 1, 0))
    dolls.until_settled(doll, 180)
    assert.is_true(dolls.bounds(doll).y > 1)
    cart:push(vec3(10, 0, 0))
    step(180)
    assert.is_true(dolls.top(doll) < 0.7)
  end)

  it("stays down through a change of model or scale", function()
    scene.floor()
    local doll = dolls.limp(vec3())
    step(30)
    doll:set("model", "base:models/brute.glb")
    step(30)
    doll:set("scale", 0.5)
    dolls.until_settled(doll, 180)
    assert.is_true(dolls.bounds(doll).y > 0 and dolls.top(doll) < 0.6)
  end)
end)

it("a ragdoll that falls out of the level is lost, as any actor is", function()
  scene.floor()
  local doll = dolls.limp(vec3(30, 0, 0))
  step(500)
  assert.is_false(doll:alive())
  assert.equal(1, #aggro.sim.events("fell_out"))
end)

it("past the budget the oldest ragdolls stop, and none is left standing or in the air", function()
  scene.floor()
  local all = {}
  for i = 1, 120 do
    all[i] = dolls.limp(vec3(i % 12 * 3 - 17, i % 3, math.floor(i / 12) * 3 - 15))
    if i % 5 == 0 then step() end
    if i % 7 == 0 then dolls.limp(vec3()):remove() end
  end
  step(60)
  assert.equal("settled", all[1]:ragdoll_state())
  assert.equal("falling", all[120]:ragdoll_state())
  step(120)
  for _, doll in ipairs(all) do
    assert.equal("settled", doll:ragdoll_state())
    assert.is_true(dolls.bounds(doll).y > 0 and dolls.top(doll) < 0.8)
  end
end)

describe("a base enemy", function()
  for _, name in ipairs({ "knight", "robot", "troll" }) do
    it("falls away from its killer, and off a ledge: " .. name, function()
      scene.floor({ box(-5, 0, -5, 5, 3, 0) })
      local enemy = world.spawn(name, vec3(0, 3, -0.7), { yaw = 180, corpse_time = 9 })
      enemy:hurt(1000, scene.target(vec3(0, 3, -4)))
      step(10)
      assert.same({ "death" }, { enemy:animation(), enemy:ragdoll_state() })
      dolls.until_settled(enemy, 200)
      assert.is_true(enemy:socket("head").y < 2)
    end)
  end

  it("goes limp after as much of its death as limp_after says", function()
    scene.floor()
    local hound, brute = world.spawn("hound", vec3()), world.spawn("brute", vec3(5, 0, 0))
    local scorpion = world.spawn("scorpion", vec3(-5, 0, 0))
    for _, enemy in ipairs(world.actors()) do
      enemy:hurt(1000)
    end
    step(40)
    assert.same({ "falling" }, { hound:ragdoll_state(), brute:ragdoll_state() })
    step(40)
    assert.same({ "falling" }, { brute:ragdoll_state(), scorpion:ragdoll_state() })
  end)
end)
