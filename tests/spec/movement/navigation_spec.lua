local scene = require "spec.scene"
local box, nav, step = scene.box, aggro.nav, aggro.sim.step

local function gap_to(area, point)
  local x = math.max(area.min.x - point.x, point.x - area.max.x, 0)
  local z = math.max(area.min.z - point.z, point.z - area.max.z, 0)
  return math.sqrt(x * x + z * z)
end

local function sent(from, to, props)
  local actor = scene.actor(from, props)
  actor:move_to(to)
  return actor
end

describe("aggro.nav", function()
  before_each(function()
    scene.floor({ box(-5, 0, -0.5, 5, 3, 0.5), box(10, 0, 10, 16, 3, 16) })
  end)

  it("finds the short way round a wall", function()
    local path = nav.path(vec3(1, 0, -5), vec3(1, 0, 5))
    assert.same({ vec3(1, 0, -5), vec3(1, 0, 5) }, { path[1], path[#path] })
    assert.near(13.5, nav.distance(vec3(1, 0, -5), vec3(1, 0, 5)), 0.4)
    assert.equal(2, #nav.path(vec3(-18, 0, -18), vec3(18, 0, -3)))
  end)

  it("gives a reason when there is no way", function()
    assert.same({ nil, "unreachable" }, { nav.path(vec3(0, 0, 5), vec3(13, 3, 13)) })
    assert.same(
      { nil, "the goal is off the navmesh" },
      { nav.path(vec3(0, 0, 5), vec3(13, 0, 13)) }
    )
    assert.same(
      { nil, "the start is off the navmesh" },
      { nav.distance(vec3(90, 0, 5), vec3(0, 0, 5)) }
    )
  end)

  it("finds the nearest ground for each size", function()
    assert.equal(vec3(0, 0, 8), nav.nearest(vec3(0, 2, 8)))
    assert.near(vec3(0, 0, 0.95), nav.nearest(vec3(0, 0, 0.4)), 0.1)
    assert.near(vec3(0, 0, 1.55), nav.nearest(vec3(0, 0, 0.4), { radius = 1 }), 0.1)
    assert.is_nil(nav.nearest(vec3(0, 0, 90)))
  end)

  it("casts along the ground", function()
    assert.is_nil(nav.raycast(vec3(0, 0, 5), vec3(5, 0, 5)))
    local hit = nav.raycast(vec3(0, 0, 5), vec3(0, 0, -5))
    assert.near(4.05, hit.distance, 0.1)
    assert.near(vec3(0, 0, 1), hit.normal, 0.05)
  end)

  it("spreads random points evenly, within the radius and within reach", function()
    local center, inner = vec3(8, 0, 13), 0
    for _ = 1, 500 do
      local point = nav.random_point(center, 6)
      assert.is_true((point - center):length() <= 6.001)
      assert.equal(0, point.y)
      assert.truthy(nav.path(center, point))
      if (nav.random_point(vec3(-10, 0, 10), 6) - vec3(-10, 0, 10)):length() < 3 then
        inner = inner + 1
      end
    end
    assert.near(125, inner, 30)
  end)

  it("lays a lattice of reachable points", function()
    assert.equal(13, #nav.points(vec3(-10, 0, 10), 2, 1))
    assert.equal(12, #nav.points(vec3(0, 0, 2), 2, 1))
  end)
end)

describe("a walker", function()
  for _, radius in ipairs({ 0.3, 0.5, 1 }) do
    for _, speed in ipairs({ 2, 10 }) do
      it(
        ("of radius %g takes a corner at %g m/s without touching it"):format(radius, speed),
        function()
          local block = box(-20, 0, 0, 0, 3, 20)
          scene.floor({ block })
          local actor = sent(vec3(-12, 0, -2), vec3(2, 0, 12), { radius = radius, speed = speed })
          scene.until_arrived({ actor }, 60 * 27 / speed + 60, function()
            assert.is_true(gap_to(block, actor:position()) > radius - 0.05)
            assert.is_true(actor:velocity():length() < speed * 1.02)
          end)
          assert.near(vec3(2, 0, 12), actor:position(), 0.15)
          assert.same({ 1, 0 }, { #aggro.sim.events("arrived"), #aggro.sim.events("stuck") })
        end
      )
    end
  end

  it("keeps its speed, and faces the way that it goes unless told", function()
    scene.floor()
    local actor = sent(vec3(0, 0, 0), vec3(15, 0, 0), { speed = 3 })
    step(60)
    assert.near(vec3(3, 0, 0), actor:velocity(), 0.01)
    assert.near(vec3(1, 0, 0), actor:forward(), 0.01)
    actor:face(vec3(-99, 0, 0))
    step(60)
    assert.near(vec3(-1, 0, 0), actor:forward(), 0.01)
    actor:stop()
    step(20)
    assert.same({ "idle", vec3(0, 0, 0) }, { actor:move_status(), actor:velocity() })
  end)

  it("follows an actor, stops short of it, and follows again", function()
    scene.floor({ box(-5, 0, 4, 5, 3, 5) })
    local target = scene.target(vec3(5, 0, 0))
    local actor = scene.actor(vec3(0, 0, 0), { speed = 5 })
    actor:move_to(target, { within = 2 })
    step(90)
    assert.near(2, actor:distance_to(target), 0.1)
    target:teleport(vec3(0, 0, 9))
    step()
    assert.equal("moving", actor:move_status())
    scene.until_arrived({ actor }, 240)
    assert.near(2, actor:distance_to(target), 0.1)
  end)

  it("climbs a 0.6 m step, and not a 0.7 m one", function()
    scene.floor({ box(2, 0, -8, 8, 0.6, -2), box(2, 0, 2, 8, 0.7, 8) })
    local low, high = sent(vec3(0, 0, -5), vec3(5, 0.6, -5)), sent(vec3(0, 0, 5), vec3(5, 0.7, 5))
    step(200)
    assert.same({ "arrived", "unreachable" }, { low:move_status(), high:move_status() })
    assert.near(0.6, low:position().y, 0.001)
    assert.equal(0, high:position().y)
  end)

  it("takes a ramp to a target overhead, and without one stays below", function()
    local slab = box(-4, 3.8, -4, 4, 4, 4)
    scene.floor({ slab, ramps = { { from = vec3(9, 0, 0), to = vec3(4, 4, 0), width = 3 } } })
    local actor = sent(vec3(0, 0, 0), scene.target(vec3(0, 4, 0)), { speed = 4 })
    scene.until_arrived({ actor }, 600, function()
      local floor = aggro.physics.raycast(
        actor:position() + vec3(0, 0.7, 0),
        actor:position() - vec3(0, 1, 0),
        { actors = false }
      )
      assert.near(floor.position.y, actor:position().y, 0.1)
    end)
    assert.near(4, actor:position().y, 0.01)

    scene.floor({ slab })
    actor = sent(vec3(6, 0, 0), scene.target(vec3(0, 4, 0)))
    step(300)
    assert.same(
      { "unreachable", 0, {} },
      { actor:move_status(), actor:position().y, aggro.sim.events("arrived") }
    )
  end)

  it("slides along a wall when sent in a direction", function()
    scene.floor({ box(-20, 0, 2, 20, 3, 3) })
    local actor = scene.actor(vec3(0, 0, 0))
    actor:move(vec3(1, 0, 1), 4)
    step(180)
    assert.near(1.55, actor:position().z, 0.1)
    assert.is_true(actor:position().x > 7)
  end)

  it("falls to the ground, and a push does not take it off the edge", function()
    scene.floor()
    local actor = scene.actor(vec3(17, 2, 0))
    step(10)
    assert.is_false(actor:grounded())
    actor:push(vec3(30, 0, 0))
    step(120)
    assert.near(vec3(19.5, 0, 0), actor:position(), 0.15)
  end)

  it("goes round a crate, and is stuck at a shut door", function()
    scene.floor({ box(-20, 0, 9, -0.7, 3, 10), box(0.7, 0, 9, 20, 3, 10) })
    aggro.world.spawn("crate", vec3(0, 0, 3))
    local door = scene.actor(vec3(0, 0, 9.5), { movement = "none", box = vec3(1.4, 3, 0.3) })
    local actor = sent(vec3(0, 0, 0), vec3(0, 0, 14))
    step(540)
    assert.near(8.9, actor:position().z, 0.4)
    assert.same({ "stuck", 1 }, { actor:move_status(), #aggro.sim.events("stuck") })
    door:remove()
    scene.until_arrived({ actor }, 240)
  end)
end)

describe("a crowd", function()
  it("lets two who meet head-on pass", function()
    scene.floor()
    local one, other = sent(vec3(-5, 0, 0), vec3(5, 0, 0)), sent(vec3(5, 0, 0), vec3(-5, 0, 0))
    scene.until_arrived({ one, other }, 360, function()
      assert.is_true(one:distance_to(other) > 0.75)
    end)
  end)

  local function cross(count, ticks)
    local actors = {}
    for i = 0, count - 1 do
      local place = vec3(8 + math.floor(i / 3) * 1.2, 0, i % 3 * 1.2 - 1.2)
      table.insert(actors, sent(place, place * vec3(-1, 1, 1)))
      table.insert(actors, sent(place * vec3(-1, 1, 1), place))
    end
    scene.until_arrived(actors, ticks, function(actor)
      assert.equal(0, actor:position().y)
    end)
  end

  it("gets six each way through a 1.2 m door", function()
    scene.floor({ box(-0.2, 0, -20, 0.2, 3, -0.6), box(-0.2, 0, 0.6, 0.2, 3, 20) })
    cross(6, 30 * 60)
  end)

  it("gets ten each way over a bridge without rails", function()
    aggro.world.load({
      boxes = {
        box(-16, -1, -6, -6, 0, 6),
        box(6, -1, -6, 16, 0, 6),
        box(-6, -0.3, -1.5, 6, 0, 1.5),
        box(-16, -6, -9, 16, -5, 9),
      },
    })
    cross(10, 30 * 60)
  end)

  it("spreads out from one spot", function()
    scene.floor()
    for _ = 1, 20 do
      scene.actor(vec3(0, 0, 0))
    end
    step(120)
    for _, actor in ipairs(aggro.world.actors()) do
      assert.same({ actor }, aggro.world.near(actor, 0.7))
    end
  end)
end)

describe("paths on a flat level", function()
  -- The shortest way between the corners of the boxes, each grown by the walker's radius and with
  -- its corners cut as the navmesh cuts them.
  local function shortest(corners, from, to)
    local open, best = { [to] = math.huge }, { [from] = 0 }
    for _, corner in ipairs(corners) do
      open[corner] = math.huge
    end
    local at = from
    while at ~= to do
      local nearest
      for point, cost in pairs(open) do
        local through = best[at] + (point - at):length()
        if through < cost and not nav.raycast(at, point) then open[point] = through end
        if not nearest or open[point] < open[nearest] then nearest = point end
      end
      at, best[nearest], open[nearest] = nearest, open[nearest], nil
    end
    return best[to]
  end

  it("average within 3% of the shortest", function()
    local boxes, corners, total = {}, {}, 0
    for i = 0, 15 do
      local center =
        vec3(i % 4 * 9 - 15 + 3 * math.random(), 0, math.floor(i / 4) * 9 - 15 + 3 * math.random())
      local half = vec3(0.3 + 2 * math.random(), 0, 0.3 + 2 * math.random())
      boxes[i + 1] = { min = center - half, max = center + half + vec3(0, 3, 0) }
      for _, sign in ipairs({ vec3(1, 0, 1), vec3(1, 0, -1), vec3(-1, 0, 1), vec3(-1, 0, -1) }) do
        table.insert(corners, center + (half + vec3(0.55, 0, 0.2)) * sign)
        table.insert(corners, center + (half + vec3(0.2, 0, 0.55)) * sign)
      end
    end
    scene.floor(boxes)
    for _ = 1, 40 do
      local from, to =
        nav.random_point(vec3(-19, 0, -19), 60), nav.random_point(vec3(-19, 0, -19), 60)
      total = total + nav.distance(from, to) / shortest(corners, from, to)
    end
    assert.near(1, total / 40, 0.03)
  end)
end)
