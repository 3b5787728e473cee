-- A mover says "arrived" only where it was sent, and otherwise gets as near as it can.
local journey = require "spec.movement.journey"
local scene = require "spec.scene"
local box = scene.box

local function outcome(from, goal, props)
  local walker = scene.actor(from, props or { speed = 4 })
  walker:move_to(goal)
  return journey.wait(walker, 400), walker:position()
end

describe("a walker", function()
  for _, radius in ipairs({ 0.3, 0.5, 1 }) do
    it(("of radius %g goes right up to its target's table"):format(radius), function()
      scene.floor({ box(-1.5, 0, -1.5, 1.5, 0.8, 1.5) })
      local target = scene.target(vec3(0, 0.8, 0))
      local status, place = outcome(vec3(1, 0, -6), target, { radius = radius, speed = 3 })
      assert.equal("unreachable", status)
      assert.near(1.5 + radius, place:length(), 0.2)
    end)
  end

  it("stops beside a table that is an actor", function()
    scene.floor()
    journey.prop(vec3(0, 0, 0), vec3(2, 0.8, 2))
    local status, place = outcome(vec3(0, 0, -6), scene.target(vec3(0.5, 0.8, 0)))
    assert.equal("unreachable", status)
    assert.near(vec3(1.4, 0, 0), place, 0.15)
  end)

  it("comes to the side of the wall that the table is on", function()
    scene.floor({ box(-2, 0, 0, 2, 1, 2), box(-6, 0, -0.1, 6, 3, 0) })
    local _, place = outcome(vec3(0, 0, -6), scene.target(vec3(0, 1, 0.7)), { speed = 6 })
    assert.is_true(place.z > 0.3)
  end)

  it("does not arrive outside a cupboard that it cannot enter", function()
    local walls = { box(-0.4, 0, -0.4, 0.4, 3, -0.3), box(-0.4, 0, 0.3, 0.4, 3, 0.4) }
    scene.floor({
      box(-0.4, 0, -0.4, -0.3, 3, 0.4),
      box(0.3, 0, -0.4, 0.4, 3, 0.4),
      walls[1],
      walls[2],
    })
    assert.equal("unreachable", (outcome(vec3(0, 0, -5), vec3(0, 0, -0.25))))
  end)

  it("does not arrive over a crawl space, or short of a point beyond the edge", function()
    local ramp = { from = vec3(9, 0, 0), to = vec3(5, 1.4, 0), width = 3 }
    scene.floor({ box(-5, 1.2, -5, 5, 1.4, 5), ramps = { ramp } })
    assert.equal("unreachable", (outcome(vec3(12, 0, 0), vec3(0, 0, 0))))
    assert.equal("unreachable", (outcome(vec3(15, 0, 9), vec3(20.8, 0, 9))))
  end)

  it("does not arrive under a platform that is an actor", function()
    scene.floor()
    journey.prop(vec3(0, 2.1, 0), vec3(4, 0.2, 4))
    assert.equal("unreachable", (outcome(vec3(0, 0, -6), scene.target(vec3(0, 2.3, 0)))))
  end)

  it("does not arrive by touching a crate that is under its goal", function()
    local ramp = { from = vec3(13, 0, 0), to = vec3(4, 3, 0), width = 2 }
    scene.floor({ box(-4, 2.8, -4, 4, 3, 4), ramps = { ramp } })
    aggro.world.spawn("crate", vec3(0, 0, 0))
    journey.arrive(scene.actor(vec3(-0.85, 0, -0.2), { speed = 5 }), vec3(0, 3, 0), 600)
  end)

  it("does not arrive by touching the door that its goal is behind", function()
    scene.floor({ box(-20, 0, -0.1, -1, 3, 0.1), box(1, 0, -0.1, 20, 3, 0.1) })
    journey.prop(vec3(0, 0, 0), vec3(2, 3, 0.1))
    assert.equal("stuck", (outcome(vec3(0, 0, -4), vec3(0, 0, 0.3))))
  end)

  it("arrives in a corner, at a wall, under a point in the air and over one in a slope", function()
    local ramp = { from = vec3(-5, 0, 0), to = vec3(-15, 3, 0), width = 4 }
    scene.floor({ box(5, 0, -9, 6, 3, 6), box(-9, 0, 5, 6, 3, 6), ramps = { ramp } })
    for _, goal in ipairs({ vec3(4.95, 0, 4.95), vec3(5, 0, 0), vec3(0, 2, -4), vec3(-10, 0, 0) }) do
      assert.equal("arrived", (outcome(vec3(0, 0, 0), goal)))
    end
  end)
end)
