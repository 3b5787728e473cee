local scene = require "spec.scene"
local site = require "spec.passages.site"
local box, tell = scene.box, site.tell
local BELOW, ABOVE = site.BELOW, site.ABOVE
local until_height = site.until_height

describe("a walker that uses lifts", function()
  it("rides up and down, which others cannot", function()
    site.lift()
    local rider, other = site.walker(BELOW), site.walker(vec3(9, 0, -9), { uses_lifts = false })
    assert.is_table(aggro.nav.path(BELOW, ABOVE, rider))
    assert.is_nil(aggro.nav.path(BELOW, ABOVE, other))
    assert.is_table(aggro.nav.path(BELOW, ABOVE, { uses_lifts = true }))
    other:move_to(vec3(9, 4, 9))
    site.send(rider, ABOVE, 14)
    assert.equal("unreachable", other:move_status())
    site.send(rider, BELOW, 14)
  end)

  it("calls one that is elsewhere, and waits clear of the shaft", function()
    local lift = site.lift({ stops = { vec3(0, 3.8, 0), vec3() }, speed = 0.5 })
    local walker = site.walker(BELOW)
    walker:move_to(ABOVE)
    until_height(lift, 1, 12)
    assert.is_true(walker:position().z < -1.9)
    assert.equal("moving", walker:move_status())
    site.send(walker, ABOVE, 20)
  end)

  it("takes one that is flush in a pit, turned, with a gap round it", function()
    aggro.world.load({
      boxes = {
        box(-9, -3, -12, 9, 0, -1.5),
        box(-9, -3, 1.5, 9, 4, 12),
        box(-9, -4, -2, 9, -3, 2),
      },
    })
    local stops = { vec3(0, -0.5, 0), vec3(0, 3.5, 0) }
    aggro.world.spawn("base:lift", stops[1], { box = vec3(2, 0.5, 3), stops = stops, yaw = 90 })
    site.send(site.walker(BELOW), ABOVE, 14)
  end)

  it("finds no way across a gap that it cannot step over", function()
    scene.floor({ box(-20, 0, 2.5, 20, 4, 20) })
    aggro.world.spawn("base:lift", vec3(), { box = vec3(3, 0.2, 3), rise = 3.8 })
    assert.is_nil(aggro.nav.path(BELOW, ABOVE, site.walker(BELOW)))
  end)

  it("keeps from under a ledge that overhangs the deck", function()
    scene.floor({ box(-20, 3.7, 1.2, 20, 4, 20) })
    aggro.world.spawn("base:lift", vec3(), { box = vec3(3, 0.2, 3), rise = 3.8 })
    site.deliver(site.crowd(5, BELOW, ABOVE), 30)
    assert.same({}, aggro.sim.events("blocked"))
  end)

  it("also takes a door and a leap on its way", function()
    scene.floor({
      box(-20, 0, 1.5, 20, 4, 6),
      box(-20, 0, 6, 20, 5, 20),
      box(-20, 0, -6, -1, 3, -5.6),
      box(1, 0, -6, 20, 3, -5.6),
    })
    aggro.world.spawn("base:lift", vec3(), { box = vec3(3, 0.2, 3), rise = 3.8 })
    aggro.world.spawn("base:door", vec3(0, 0, -5.8), { box = vec3(2, 3, 0.2) })
    local walker = site.walker(BELOW, { jump_height = 1.2 })
    walker:move_to(vec3(0, 5, 12))
    scene.until_arrived({ walker }, 1200)
    assert.near(5, walker:position().y, 0.01)
  end)

  it("crosses a chasm on one that goes sideways", function()
    aggro.world.load({ boxes = { box(-9, -1, -12, 9, 0, -5), box(-9, -1, 5, 9, 0, 12) } })
    local stops = { vec3(0, -0.2, -4), vec3(0, -0.2, 4) }
    aggro.world.spawn("base:lift", stops[1], { box = vec3(2, 0.2, 2), stops = stops })
    site.send(site.walker(vec3(4, 0, 9)), BELOW, 20)
  end)

  it("gets off at the right one of three stops", function()
    scene.floor({ box(-9, 0, 1.5, 9, 4, 12), box(1.5, 7.7, -9, 9, 8, 1) })
    local stops = { vec3(), vec3(0, 3.8, 0), vec3(0, 7.8, 0) }
    aggro.world.spawn("base:lift", stops[1], { box = vec3(3, 0.2, 3), stops = stops, speed = 4 })
    local walkers = { site.walker(BELOW), site.walker(vec3(-2, 0, -9)), site.walker(ABOVE) }
    for i, goal in ipairs({ vec3(6, 8, -5), vec3(5, 4, 9), vec3(6, 8, -7) }) do
      walkers[i].data.goal = goal
      walkers[i]:move_to(goal)
    end
    site.deliver(walkers, 30)
  end)

  it("may be a character, such as a bot's player", function()
    site.lift()
    local player = aggro.world.spawn("player", BELOW, { uses_lifts = true })
    site.send(player, ABOVE, 14)
    site.send(player, BELOW, 14)
  end)

  it("follows a player who rides up ahead of it", function()
    site.lift()
    local player, walker = aggro.world.spawn("player", vec3(0, 0.2, 0)), site.walker(BELOW * 1.5)
    walker:move_to(player)
    until_height(player, 4, 5)
    player:move_to(ABOVE)
    until_height(walker, 4, 12)
    scene.until_arrived({ walker }, 300)
  end)

  it("finds no way if the lift is locked, or too small for it", function()
    local lift = site.lift({ locked = true })
    local walker, giant = site.walker(BELOW), site.walker(vec3(9, 0, -9), { radius = 2 })
    assert.is_nil(aggro.nav.path(BELOW, ABOVE, walker))
    tell(lift, "unlock")
    assert.is_table(aggro.nav.path(BELOW, ABOVE, walker))
    assert.is_nil(aggro.nav.path(BELOW, ABOVE, giant))
  end)

  it("comes back down if its goal changes aboard, while one that dies is carried", function()
    local lift = site.lift({ speed = 1 })
    local walkers = site.crowd(3, vec3(2, 0, -3), ABOVE)
    until_height(lift, 2, 10)
    walkers[1]:hurt(10)
    walkers[2].data.goal = BELOW
    walkers[2]:move_to(BELOW)
    site.deliver({ walkers[2], walkers[3] }, 25)
    assert.near(lift:position().y + 0.2, walkers[1]:position().y, 0.02)
  end)
end)

describe("twenty walkers", function()
  it("get up one lift", function()
    site.lift()
    site.deliver(site.crowd(20, BELOW, ABOVE), 70)
  end)

  it("of mixed sizes go up and down at once", function()
    local function sizes(i)
      return { radius = 0.3 + i % 3 * 0.15, speed = 2 + i % 4 }
    end
    site.lift()
    local walkers = site.crowd(10, BELOW, ABOVE + vec3(9, 0, 0), sizes)
    table.move(site.crowd(10, ABOVE, BELOW + vec3(9, 0, 0), sizes), 1, 10, 11, walkers)
    site.deliver(walkers, 70)
  end)
end)
