local scene = require "spec.scene"
local box, nav, step, events = scene.box, aggro.nav, aggro.sim.step, aggro.sim.events

local function sent(from, to, props)
  local actor = scene.actor(from, props)
  actor:move_to(to)
  return actor
end

-- A wall across the floor, with a gap of `width` in the middle and, if asked, a wide one at the end.
local function wall_with_gap(width, way_round)
  scene.floor({
    box(-20, 0, -0.2, -width / 2, 4, 0.2),
    box(width / 2, 0, -0.2, way_round and 15 or 20, 4, 0.2),
  })
end

describe("size", function()
  it("decides which gap a walker takes", function()
    wall_with_gap(0.7, true)
    local from, to = vec3(0, 0, -4), vec3(0, 0, 4)
    local small, large =
      scene.actor(from, { radius = 0.2, height = 0.5 }),
      scene.actor(from, { radius = 0.8, height = 2.6 })
    assert.near(8, nav.distance(from, to, small), 0.1)
    assert.is_true(nav.distance(from, to, large) > 32)
  end)

  it("decides who gets under a low roof", function()
    scene.floor({ box(-20, 1.2, -1, 20, 4, 1) })
    assert.truthy(nav.path(vec3(0, 0, -4), vec3(0, 0, 4), { height = 1 }))
    assert.is_nil(nav.path(vec3(0, 0, -4), vec3(0, 0, 4)))
  end)
end)

describe("a door", function()
  local from, to = vec3(0, 0, -6), vec3(0, 0, 6)

  local function door()
    return (
      scene.actor(vec3(0, 0, 0), { movement = "none", box = vec3(2, 3, 0.3), blocks_nav = true })
    )
  end

  it("closes a route at once, for every size, and opens it again", function()
    wall_with_gap(2)
    assert.truthy(nav.path(from, to))
    local gate = door()
    assert.same({ nil, "unreachable" }, { nav.path(from, to) })
    assert.is_nil(nav.path(from, to, { radius = 0.2, height = 0.5 }))
    assert.truthy(nav.raycast(from, to))
    gate:set("blocks_nav", false)
    assert.near(12, nav.distance(from, to), 0.01)
    gate:set("blocks_nav", true)
    assert.is_nil(nav.path(from, to))
    gate:teleport(vec3(0, 3, 0))
    assert.truthy(nav.path(from, to))
    gate:teleport(vec3(0, 0, 0))
    assert.is_nil(nav.path(from, to))
    gate:remove()
    assert.truthy(nav.path(from, to))
  end)

  it("makes those on their way plan again", function()
    wall_with_gap(2, true)
    local walker, widest = sent(from, to, { speed = 4 }), 0
    step(30)
    door()
    scene.until_arrived({ walker }, 800, function()
      widest = math.max(widest, walker:position().x)
    end)
    assert.is_true(widest > 15)
  end)

  it("lets through one that waited at it", function()
    wall_with_gap(2)
    local gate, walker = door(), sent(from, to, { speed = 4 })
    step(180)
    assert.equal("unreachable", walker:move_status())
    assert.near(-0.9, walker:position().z, 0.4)
    gate:set("blocks_nav", false)
    gate:set("solid", false)
    scene.until_arrived({ walker }, 180)
  end)

  it("puts out a walker that it shuts on, and is gone with its level", function()
    wall_with_gap(2)
    local walker = scene.actor(vec3(0, 0, 0.1))
    step()
    door()
    step(2)
    assert.near(0.6, walker:position().z, 0.15)
    wall_with_gap(2)
    assert.truthy(nav.path(from, to))
  end)
end)

describe("a link", function()
  local function islands(link)
    aggro.world.load({
      boxes = { box(-12, -1, -5, -2, 3, 5), box(2, -1, -5, 12, 0, 5) },
      links = { link },
    })
  end
  local high, low = vec3(-8, 3, 3), vec3(8, 0, 3)

  for _, movement in ipairs({ "walk", "character" }) do
    it(("takes a %s over a gap and back, and tells its script"):format(movement), function()
      islands({ from = vec3(-2.5, 3, 0), to = vec3(2.5, 0, 0) })
      local walker, highest = sent(high, low, { speed = 4, movement = movement }), 0
      scene.until_arrived({ walker }, 400, function()
        highest = math.max(highest, walker:position().y)
      end)
      assert.near(3.85, highest, 0.1)
      assert.near(low, walker:position(), 0.2)
      local link = events("link")[1]
      assert.same({ 1, 1, "jump" }, { #events("link"), #events("landed"), link.kind })
      assert.near(vec3(2.5, 0, 0), link.to, 0.2)
      walker:move_to(high)
      step()
      scene.until_arrived({ walker }, 400)
      assert.near(high, walker:position(), 0.2)
    end)
  end

  it("that is a drop goes one way", function()
    islands({ from = vec3(-2.5, 3, 0), to = vec3(2.5, 0, 0), kind = "drop" })
    assert.equal(4, #nav.path(high, low))
    assert.same({ nil, "unreachable" }, { nav.path(low, high) })
    local down, up = sent(high, low, { speed = 4 }), sent(low + vec3(2, 0, -6), high)
    scene.until_arrived({ down }, 400)
    assert.same({ "unreachable", "drop" }, { up:move_status(), events("link")[1].kind })
  end)

  it("takes a crowd", function()
    islands({ from = vec3(-2.5, 3, 0), to = vec3(2.5, 0, 0) })
    local all = {}
    for i = 1, 8 do
      all[i] = sent(vec3(-8, 3, i - 4.5), vec3(9, 0, i - 4.5), { speed = 3 })
    end
    scene.until_arrived(all, 900)
  end)

  it("that is too long is refused", function()
    assert.error_matches(function()
      islands({ from = high, to = low })
    end, "links%[1%]: a link can be 9 m across")
  end)
end)

describe("an area with a cost", function()
  local function widest_at(cost)
    aggro.world.load({
      boxes = { box(-20, -1, -20, 20, 0, 20) },
      areas = { { min = vec3(-5, 0, -3), max = vec3(5, 1, 3), cost = cost } },
    })
    local walker, widest = sent(vec3(0, 0, -8), vec3(0, 0, 8), { speed = 5 }), 0
    scene.until_arrived({ walker }, 400, function()
      widest = math.max(widest, math.abs(walker:position().x))
    end)
    return widest, nav.distance(vec3(0, 0, -8), vec3(0, 0, 8))
  end

  it("is gone round when that is cheaper, and crossed when it is not", function()
    local widest, length = widest_at(10)
    assert.is_true(widest > 4.8 and length > 19.5)
    widest, length = widest_at(1)
    assert.is_true(widest < 0.1 and length < 16.1)
  end)
end)

describe("a goal", function()
  it("that a crate or the player stands on is reached by touching them", function()
    scene.floor()
    scene.target(vec3(5, 0, 0))
    aggro.world.spawn("crate", vec3(5, 0, 5))
    scene.until_arrived(
      { sent(vec3(0, 0, 0), vec3(5, 0, 0)), sent(vec3(0, 0, 5), vec3(5, 0, 5)) },
      200
    )
  end)

  it("that twelve share is reached by them all", function()
    scene.floor()
    local all = {}
    for i = 1, 12 do
      all[i] = sent(vec3(8, 0, 0):rotated(i * 15), vec3(0, 0, 0))
    end
    scene.until_arrived(all, 420, function(actor)
      assert.are_not.equal("stuck", actor:move_status())
    end)
    for _, actor in ipairs(all) do
      assert.is_true(actor:distance_to(vec3(0, 0, 0)) < 3)
    end
  end)

  it("brings back a walker that was put just off the mesh", function()
    scene.floor()
    scene.until_arrived({ sent(vec3(21.5, 0, 0), vec3(15, 0, 0)) }, 240)
  end)
end)

describe("a pushed actor", function()
  it("leaps, and is stopped by a roof", function()
    scene.floor({ box(-20, 2.3, 5, 20, 2.5, 20) })
    local leaper, roofed, highest = scene.actor(vec3(0, 0, 0)), scene.actor(vec3(0, 0, 9)), 0
    step()
    leaper:push(vec3(5, 5, 0))
    roofed:push(vec3(0, 9, 0))
    for _ = 1, 120 do
      step()
      highest = math.max(highest, roofed:position().y)
    end
    assert.near(vec3(5.7, 0, 0), leaper:position(), 0.3)
    assert.near(0.5, highest, 0.01)
  end)

  it("never goes through a thin wall", function()
    for _, movement in ipairs({ "walk", "character", "fly" }) do
      scene.floor({ box(5, 0, -20, 5.1, 9, 20) })
      for i = 1, 12 do
        local actor = scene.actor(vec3(i * 0.37, 0, i * 2 - 13), { movement = movement })
        step()
        actor:push(vec3(15 * i, 0, 0))
      end
      step(60)
      for _, actor in ipairs(aggro.world.actors()) do
        assert.is_true(actor:position().x < 4.7, movement)
      end
    end
  end)
end)

describe("a walker", function()
  it("shoves a crate out of a passage, but not one heavier than itself", function()
    for mass, status in pairs({ [8] = "arrived", [500] = "stuck" }) do
      scene.floor({ box(-20, 0, 2, -0.7, 3, 5), box(0.7, 0, 2, 20, 3, 5) })
      aggro.world.spawn("crate", vec3(0, 0, 3), { mass = mass })
      local walker = sent(vec3(0, 0, 0), vec3(4, 0, 8))
      step(600)
      assert.equal(status, walker:move_status())
    end
  end)

  it("never passes through the player or another walker in a passage", function()
    scene.floor({ box(-20, 0, 0.55, 20, 3, 2), box(-20, 0, -2, 20, 3, -0.55) })
    local player = aggro.world.spawn("player", vec3(0, 0, 0))
    local one, other =
      sent(vec3(-9, 0, 0), vec3(9, 0, 0), { speed = 10 }),
      sent(vec3(-12, 0, 0), vec3(9, 0, 0), { speed = 14 })
    for _ = 1, 300 do
      step()
      assert.is_true(
        one:position().x < player:position().x - 0.5 and other:position().x < one:position().x - 0.5
      )
    end
  end)

  it("walks the whole of a 300 m maze with over 500 turns", function()
    local boxes = { box(0, -1, 0, 300, 0, 24) }
    for lane = 1, 3 do
      local gap = lane % 2 * 3
      table.insert(boxes, box(3 - gap, 0, lane * 6 - 0.2, 300 - gap, 3, lane * 6 + 0.2))
    end
    for lane = 0, 3 do
      for i = 2, 148 do
        local from = lane * 6 + i % 2 * 2
        table.insert(boxes, box(i * 2 - 0.1, 0, from - 0.01, i * 2 + 0.1, 3, from + 4.01))
      end
    end
    aggro.world.load({ boxes = boxes })
    local from, to = vec3(1, 0, 3), vec3(1, 0, 21)
    local path = nav.path(from, to)
    assert.is_true(#path > 500)
    assert.near(to, path[#path], 0.01)
    scene.until_arrived(
      { sent(from, to, { speed = 4 }) },
      math.ceil(nav.distance(from, to) / 4 * 90)
    )
  end)
end)

describe("a flyer", function()
  local BIRD = { movement = "fly", radius = 0.3, height = 0.6, speed = 5 }

  local function fly(from, to, ticks)
    local bird, last = sent(from, to, BIRD), from + vec3(0, 0.3, 0)
    scene.until_arrived({ bird }, ticks, function()
      assert.is_nil(
        aggro.physics.raycast(last, bird:position() + vec3(0, 0.3, 0), { actors = false })
      )
      last = bird:position() + vec3(0, 0.3, 0)
    end)
    assert.near(to, bird:position(), 0.15)
  end

  it("goes straight to a point in the air", function()
    scene.floor()
    fly(vec3(0, 1, 0), vec3(3, 5, 3), 100)
  end)

  it("goes over a wall, and round a tower", function()
    scene.floor({ box(-20, 0, 6, 20, 5, 7) })
    fly(vec3(0, 1, 0), vec3(0, 1, 12), 300)
    scene.floor({ box(-2, 0, 4, 2, 50, 8) })
    fly(vec3(0, 9, 0), vec3(0, 9, 12), 260)
  end)

  it("finds the door of a room, and knows when there is none", function()
    local room = {
      box(-4, 3, -4, 4, 3.2, 4),
      box(-4, 0, -4, 4, 3, -3.8),
      box(-4, 0, -4, -3.8, 3, 4),
      box(3.8, 0, -4, 4, 3, 4),
      box(-4, 0, 3.8, 1.05, 3, 4),
      box(2.05, 0, 3.8, 4, 3, 4),
    }
    scene.floor(room)
    fly(vec3(0, 2, -9), vec3(0, 1, 0), 600)
    table.insert(room, box(1, 0, 3.8, 2.1, 3, 4))
    scene.floor(room)
    local bird = sent(vec3(0, 2, -9), vec3(0, 1, 0), BIRD)
    step(200)
    assert.equal("unreachable", bird:move_status())
  end)
end)
