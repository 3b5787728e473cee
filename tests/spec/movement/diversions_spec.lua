-- Walkers go round what they cannot shove.
local journey = require "spec.movement.journey"
local scene = require "spec.scene"
local box, step = scene.box, aggro.sim.step

local FROM, TO = vec3(0, 0, -5), vec3(0, 0, 5)

-- A wall with a doorway in the middle, and another at `other`.
local function two_doorways(other, width)
  local half = (width or 2) / 2
  scene.floor({
    box(-20, 0, -0.2, -half, 3, 0.2),
    box(half, 0, -0.2, other - half, 3, 0.2),
    box(other + half, 0, -0.2, 20, 3, 0.2),
  })
end

local function crates(mass)
  aggro.world.spawn("crate", vec3(-0.45, 0, 0), { mass = mass })
  aggro.world.spawn("crate", vec3(0.45, 0, 0), { mass = mass })
end

local function widest_on_the_way(walker, ticks)
  local widest = 0
  walker:move_to(TO)
  scene.until_arrived({ walker }, ticks, function()
    widest = math.max(widest, walker:position().x)
  end)
  return widest
end

describe("a walker", function()
  for _, props in ipairs({ { radius = 0.2 }, { radius = 0.8 }, { movement = "character" } }) do
    it(("of %s %s takes the doorway that is not plugged"):format(next(props)), function()
      for _, other in ipairs({ 4, 16 }) do
        two_doorways(other)
        crates(500)
        local walker = scene.actor(FROM, props)
        walker:set("speed", 4)
        journey.arrive(walker, TO, 60 * (other / 2 + 4))
        assert.same({}, aggro.sim.events("stuck"))
      end
    end)
  end

  it("shoves crates that another has to go round", function()
    for mass, goes_round in pairs({ [80] = true, [900] = false }) do
      two_doorways(12)
      crates(100)
      local walker = scene.actor(FROM, { mass = mass, speed = 4 })
      assert.equal(goes_round, widest_on_the_way(walker, 700) > 10)
    end
  end)

  it("gives up on a light crate that is wedged", function()
    two_doorways(8)
    scene.actor(vec3(0, 0, -0.55), { movement = "body", box = vec3(3, 1, 0.6), mass = 10 })
    assert.is_true(widest_on_the_way(scene.actor(FROM, { speed = 4 }), 700) > 6)
  end)

  it("finds its way out of a pen of fixed props, at any angle", function()
    for yaw = 0, 350, 35 do
      scene.floor()
      local site = journey.site(yaw, vec3(yaw / 100, 0, 0))
      journey.prop(site.point(0, 0, 2), vec3(8, 2, 0.2), { yaw = yaw })
      for z = -4, 1.6, 0.8 do
        scene.actor(site.point(-4, 0, z), { movement = "none" })
        scene.actor(site.point(4, 0, z), { movement = "none" })
      end
      journey.arrive(scene.actor(site.point(0, 0, 0), { speed = 4 }), site.point(0, 0, 5), 480)
    end
  end)

  it("threads the one gap in a fence", function()
    for _, x in ipairs({ -9.3, -0.8, 6.1 }) do
      scene.floor()
      journey.prop(vec3(x - 20.5, 0, 0), vec3(40, 1, 0.3))
      journey.prop(vec3(x + 20.5, 0, 0), vec3(40, 1, 0.3))
      journey.arrive(scene.actor(vec3(3, 0, -5), { speed = 4 }), vec3(3, 0, 5), 560, { 0.3 })
    end
  end)

  it("is not put off by props on the floor below", function()
    scene.floor({ box(-1, 2.8, -8, 1, 3, 8) })
    journey.prop(vec3(0, 0, 0), vec3(6, 2.7, 1))
    journey.arrive(scene.actor(vec3(0, 3, -5), { speed = 4 }), vec3(0, 3, 5), 180)
  end)

  it("turns back when crates land in its way, and shows the way round", function()
    two_doorways(8)
    local walker = scene.actor(FROM, { speed = 3 })
    walker:move_to(TO)
    step(30)
    crates(500)
    step(60)
    assert.near(7.5, walker:route()[2].x, 0.5)
    journey.arrive(walker, TO, 600)
  end)

  it("keeps to the way round when its order is given afresh again and again", function()
    two_doorways(16)
    crates(500)
    local walker = scene.actor(FROM, { speed = 4 })
    for _ = 1, 24 do
      walker:stop()
      walker:move_to(TO)
      step(30)
    end
    assert.near(TO, walker:position(), 0.2)
  end)

  it("is not knocked through a thin prop", function()
    scene.floor()
    journey.prop(vec3(0, 0, 0), vec3(30, 3, 0.05))
    for i = 1, 10 do
      local walker = scene.actor(vec3(2 * i - 11, 0, -2 - i / 7))
      step()
      walker:push(vec3(0, 0, 18 * i))
      journey.wait(walker, 30)
    end
  end)

  it("that is thrown over a balcony lands on it", function()
    scene.floor({ box(2, 2.8, -9, 15, 3, 9) })
    local walker = scene.actor(vec3(-1, 0, 0))
    step()
    walker:push(vec3(4, 10, 0))
    journey.wait(walker, 180, { 0.1, 0.9 })
    assert.equal(3, walker:position().y)
  end)
end)

describe("a pack", function()
  it("chases a moving target by the open doorway", function()
    two_doorways(10, 2)
    crates(500)
    local target, pack = scene.target(TO), {}
    for i = 0, 29 do
      pack[i + 1] = scene.actor(vec3(i % 6 - 3, 0, -4 - math.floor(i / 6)), { speed = 4 })
      pack[i + 1]:move_to(target)
    end
    for tick = 1, 1200 do
      target:teleport(vec3(3 * math.sin(tick / 60), 0, 9))
      step()
    end
    for _, walker in ipairs(pack) do
      assert.is_true(walker:position().z > 0.5)
    end
  end)
end)

describe("a door that has slid open and shut again", function()
  it("leaves no gap in the navmesh", function()
    scene.floor({ box(-20, 0, -0.2, -1, 3, 0.2), box(1, 0, -0.2, 20, 3, 0.2) })
    local door = journey.prop(vec3(0, 0, 0), vec3(2, 3, 0.2), { blocks_nav = true })
    for _, x in ipairs({ 0, 0.6, 1.2, 1.7, 2, 0 }) do
      door:teleport(vec3(x, 0, 0))
      assert.equal(x > 1.5, aggro.nav.path(FROM, TO) ~= nil)
    end
  end)
end)
