local dolls = require "spec.physics.dolls"
local scene = require "spec.scene"
local at, box, world, step = dolls.at, scene.box, aggro.world, aggro.sim.step

local function stairs()
  local level = {}
  for i = 1, 12 do
    level[i] = box(-10, 0, 0.3 * i, 10, 0.18 * i, 8)
  end
  return level
end

local function lengths(doll)
  local function between(a, b)
    return (at(doll, a) - at(doll, b)):length()
  end
  return between("left_upper_leg", "left_lower_leg") + between("left_lower_leg", "left_foot"),
    between("right_upper_arm", "right_lower_arm") + between("right_lower_arm", "right_hand")
end

describe("a ragdoll", function()
  it("starts from the pose and the velocity that it had", function()
    scene.floor()
    local doll = world.spawn("doll", vec3(), { speed = 5 })
    doll:play("run")
    doll:move(vec3(1, 0, 0))
    step(47)
    local hand, from = at(doll, "right_hand"), doll:position()
    doll:ragdoll(true)
    assert.near(0, (at(doll, "right_hand") - hand):length(), 1e-4)
    step(6)
    assert.near(0.5, doll:position().x - from.x, 0.15)
  end)

  for name, case in pairs({
    ["a floor"] = { {}, vec3() },
    ["stairs"] = { stairs(), vec3(0, 1.8, 3.15) },
    ["a slope"] = {
      { ramps = { { from = vec3(0, 0, -5), to = vec3(0, 5, 5), width = 10 } } },
      vec3(0, 2.5, 0),
    },
    ["a ledge"] = { { box(-5, 0, 0, 5, 3, 5) }, vec3(0, 3, 0.4) },
  }) do
    it("settles within 3 s from " .. name .. ", and no bone stretches", function()
      scene.floor(case[1])
      local doll = dolls.limp(case[2], nil, { impulse = vec3(0, 0, -200) })
      local leg, arm = lengths(doll)
      dolls.until_settled(doll, 180, function()
        local leg_now, arm_now = lengths(doll)
        assert.near(leg, leg_now, 1e-3)
        assert.near(arm, arm_now, 1e-3)
      end)
      local hips, head = at(doll, "hips"), at(doll, "head")
      for _, place in ipairs({ hips, head }) do
        assert(aggro.physics.raycast(place, place - vec3(0, 0.7, 0), { actors = false }))
      end
      assert.is_true(hips.z < case[2].z - 0.3)
      assert.near(0, (doll:position() - hips):length(), 0.6)
      step(60)
      assert.equal(head, at(doll, "head"))
    end)
  end

  it("bends its knees backwards only", function()
    scene.floor()
    for turn = 0, 5 do
      local blow = { impulse = vec3(math.sin(turn), 0.3, math.cos(turn)) * 400, position = vec3() }
      local doll, most = dolls.limp(vec3(), nil, blow), 0
      local thigh = doll:bone("left_upper_leg")
      dolls.until_settled(doll, 180, function()
        local knee, forward, up = at(doll, "left_lower_leg"), doll:socket_axes(thigh)
        local above = (knee - doll:socket(thigh)):normalized()
        local bend = above:cross((at(doll, "left_foot") - knee):normalized()):dot(up:cross(forward))
        assert.is_true(bend > -0.05)
        most = math.max(most, bend)
      end)
      assert.is_true(most > 0.3)
    end
  end)

  it("gains the impulse over its mass, and turns if that lands off its middle", function()
    scene.floor()
    local high = vec3(0, 10, 0)
    local light = dolls.limp(high, { mass = 20 }, { impulse = vec3(100, 0, 0) })
    local tipped =
      dolls.limp(high, nil, { impulse = vec3(240, 0, 0), position = high + vec3(0, 1.7, 0) })
    step(15)
    assert.near(5, light:velocity().x, 0.3)
    assert.near(3, tipped:velocity().x, 0.3)
    assert.is_true(at(tipped, "head").x > at(tipped, "left_foot").x + 0.4)
  end)

  it("stays in a room with thin walls and a thin door, however hard it is thrown", function()
    world.load({
      boxes = {
        box(-3, -0.02, -3, 3, 0, 3),
        box(-3, 5, -3, 3, 5.02, 3),
        box(-3.02, 0, -3, -3, 5, 3),
        box(-3, 0, -3.02, 3, 5, -3),
        box(-3, 0, 3, 3, 5, 3.02),
      },
    })
    scene.actor(vec3(3.01, 0, 0), { movement = "none", box = vec3(0.02, 5, 6) })
    for turn = 0, 7 do
      local impulse = vec3(math.cos(turn), turn % 3 - 1, math.sin(turn)) * 9e4
      local doll = dolls.limp(vec3(0, 1, 0), nil, { impulse = impulse })
      dolls.until_settled(doll, 400, function()
        local low, high = dolls.bounds(doll)
        assert.is_true(math.min(low.x, low.z, low.y - 3, -high.x, -high.z, 2 - high.y) > -3.1)
      end)
      assert.is_true(dolls.bounds(doll).y > 0 and dolls.top(doll) < 1)
    end
  end)

  for _, scale in ipairs({ 0.05, 1, 6 }) do
    it("lands on a thin floor from 100 m up, at a scale of " .. scale, function()
      world.load({ boxes = { box(-40, -0.02, -40, 40, 0, 40) } })
      local doll = dolls.limp(vec3(0, 100, 0), { scale = scale })
      dolls.until_settled(doll, 500, function()
        assert.is_true(dolls.bounds(doll).y > -0.02 * scale)
      end)
      assert.is_true(dolls.top(doll) < 0.7 * scale)
    end)
  end

  it("is made of a beast's larger bones", function()
    scene.floor()
    local wolf = dolls.limp(vec3(), { model = "base:models/wolf.glb" })
    local standing = wolf:socket("head").y
    dolls.until_settled(wolf, 180)
    assert.is_true(wolf:socket("head").y > 0 and wolf:socket("head").y < standing / 2)
  end)

  it("keeps its pose if it is stiff", function()
    scene.floor()
    local doll = dolls.limp(vec3(), nil, { stiffness = 1, impulse = vec3(0, 0, 200) })
    local span = (at(doll, "head") - at(doll, "left_foot")):length()
    dolls.until_settled(doll, 180)
    assert.near(span, (at(doll, "head") - at(doll, "left_foot")):length(), 0.01)
    assert.is_true(dolls.top(doll) < 0.8)
  end)

  it("is hit in the zone where a limb lies", function()
    scene.floor()
    local doll = dolls.limp(vec3(), { zones = true }, { impulse = vec3(200, 0, 0), stiffness = 1 })
    dolls.until_settled(doll, 180)
    local _, up = doll:socket_axes(doll:bone("head"))
    local head = at(doll, "head") + up * 0.2
    assert.equal("head", aggro.physics.raycast(head + vec3(0, 3, 0), head).zone)
  end)

  it("refuses what it cannot do", function()
    scene.floor()
    assert.error_matches(function()
      scene.actor(vec3(), {}):ragdoll(true)
    end, "has no model")
    assert.error_matches(function()
      world.spawn("doll", vec3()):ragdoll(true, { impluse = vec3() })
    end, "impulse")
    assert.same({ nil, "its model has no bones" }, { world.spawn("crate", vec3()):ragdoll(true) })
  end)
end)
