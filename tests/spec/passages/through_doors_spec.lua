local scene = require "spec.scene"
local site = require "spec.passages.site"
local step, tell = aggro.sim.step, site.tell
local SOUTH, NORTH = site.SOUTH, site.NORTH

describe("a walker that opens doors", function()
  it("plans through a shut one, which others cannot", function()
    local door = site.door()
    local opener, other = site.walker(SOUTH), site.walker(vec3(5, 0, -8), { opens_doors = false })
    assert.near(16, aggro.nav.distance(SOUTH, NORTH, opener), 0.1)
    assert.is_nil(aggro.nav.path(SOUTH, NORTH, other))
    assert.near(16, aggro.nav.distance(SOUTH, NORTH, { opens_doors = true }), 0.1)
    assert.is_nil(aggro.nav.path(SOUTH, NORTH, { uses_lifts = true }))
    other:move_to(vec3(5, 0, 8))
    step(240)
    assert.equal("unreachable", other:move_status())
    assert.equal("shut", door:state())
    site.send(opener, NORTH, 8)
    step(300)
    assert.equal("arrived", other:move_status())
  end)

  it("waits for a slow one without being stuck, and never passes it early", function()
    local door = site.door({ open_time = 5 })
    local walker = site.walker(SOUTH, { solid = false })
    walker:move_to(NORTH)
    scene.until_state(door, "open", 600)
    assert.is_true(walker:position().z < -0.4)
    assert.same({}, aggro.sim.events("stuck"))
    site.send(walker, NORTH, 4)
  end)

  it("finds a locked one unreachable until it is unlocked", function()
    local door = site.door({ locked = true })
    local walker = site.walker(SOUTH)
    walker:move_to(NORTH)
    step(240)
    assert.equal("unreachable", walker:move_status())
    tell(door, "unlock")
    site.deliver({ site.crowd(1, SOUTH, NORTH)[1] }, 12)
    assert.equal("arrived", walker:move_status())
  end)

  it("goes round one that is locked while it is on its way", function()
    local door = site.door({}, 8)
    local walker = site.walker(SOUTH)
    walker:move_to(NORTH)
    step(30)
    tell(door, "lock")
    site.send(walker, NORTH, 12)
    assert.equal("shut", door:state())
  end)

  it("leaves alone a door that it only walks past", function()
    local door = site.door({ box = vec3(2, 3, 0.4) })
    site.send(site.walker(vec3(-8, 0, -0.7)), vec3(8, 0, -0.7), 8)
    assert.equal("shut", door:state())
  end)

  it("may be a flyer", function()
    local door = site.door({ box = vec3(2, 3, 0.2) })
    scene.actor(vec3(0, 3, 0), { movement = "none", box = vec3(40, 0.2, 40) })
    local bat = site.walker(SOUTH + vec3(0, 1, 0), { movement = "fly", height = 0.6 })
    bat:move_to(NORTH + vec3(0, 1, 0))
    scene.until_arrived({ bat }, 600)
    assert.equal("open", door:state())
  end)
end)

describe("twenty walkers", function()
  local function sizes(i)
    return { radius = 0.3 + i % 3 * 0.1, speed = 2 + i % 4 }
  end

  it("get through one door", function()
    site.door({ box = vec3(1.4, 3, 0.2), closes_after = 0.5, open_time = 3 })
    site.deliver(site.crowd(20, SOUTH, NORTH), 40)
  end)

  for _, hinge in ipairs({ false, "left" }) do
    it(("of mixed sizes get through in both directions, hinge %s"):format(hinge), function()
      site.door({ box = vec3(1.4, 3, 0.2), closes_after = 1, hinge = hinge or nil })
      local walkers = site.crowd(10, SOUTH, NORTH * 1.8, sizes)
      table.move(site.crowd(10, NORTH, SOUTH * 1.8, sizes), 1, 10, 11, walkers)
      site.deliver(walkers, 60)
    end)
  end
end)

describe("twenty with one goal", function()
  local function gather(from, goal)
    local walkers = site.crowd(20, from, goal)
    for _, walker in ipairs(walkers) do
      walker:move_to(goal)
    end
    scene.until_arrived(walkers, 60 * 60)
    return walkers
  end

  it("all get through a door that is just short of it", function()
    site.door()
    for _, walker in ipairs(gather(site.SOUTH, vec3(0, 0, 4))) do
      assert.is_true(walker:position().z > 0.4)
    end
  end)

  it("all get off a lift that is just short of it", function()
    site.lift()
    for _, walker in ipairs(gather(site.BELOW, vec3(0, 4, 4))) do
      assert.is_true(walker:position().y > 3.9 and walker:position().z > 1.5)
    end
  end)
end)
