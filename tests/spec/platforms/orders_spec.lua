local decks = require "spec.platforms.decks"
local scene = require "spec.scene"

local step = aggro.sim.step

describe("a platform", function()
  before_each(scene.floor)

  it("goes in a straight line at its speed, and arrives exactly, once", function()
    local platform = decks.platform(vec3(0, 1.25, 0), { speed = 2.5 })
    platform:move_to(vec3(3, 5, 0))
    step(60)
    decks.near(vec3(1.5, 3, 0), platform:position(), 1e-3)
    decks.near(vec3(1.5, 2, 0), platform:velocity(), 1e-2)
    assert.equal("moving", platform:move_status())
    for _ = 1, 70 do
      platform:move_to(vec3(3, 5, 0))
      step()
    end
    assert.equal(vec3(3, 5, 0), platform:position())
    assert.equal("arrived", platform:move_status())
    assert.equal(1, #aggro.sim.events("arrived"))
    assert.equal(vec3(0, 0, 1), platform:forward())
  end)

  it("sets out again for a goal that is only a little higher", function()
    local platform = decks.platform(vec3(0, 1.25, 0))
    platform:move_to(platform:position())
    step(2)
    platform:move_to(vec3(0, 1.1, 0))
    assert.equal("moving", platform:move_status())
    scene.until_arrived({ platform }, 10)
  end)

  it("passes through the level, and obeys move and stop", function()
    local platform = decks.platform(vec3(0, 1.25, 0))
    platform:move(vec3(0, -1, 0), 3)
    step(60)
    platform:stop()
    step(10)
    decks.near(vec3(0, -2, 0), platform:position(), 1e-3)
  end)

  it("swings about a pivot, and shuts exactly where it was", function()
    local door = scene.actor(vec3(0.3, 0, 0.7), { movement = "platform", box = vec3(2, 2, 0.1) })
    local home, pivot = door:position(), vec3(-0.7, 0, 0.7)
    door:turn_to(90, { pivot = pivot, speed = 90 })
    step(30)
    assert.near(45, door:forward():yaw(), 0.01)
    scene.until_arrived({ door }, 31)
    decks.near(vec3(-0.7, 0, -0.3), door:position(), 1e-4)
    door:turn_to(0, { pivot = pivot })
    scene.until_arrived({ door }, 20)
    assert.equal(home, door:position())
  end)

  it("blocks sight, blows and shots where it now is, even with health", function()
    local one, other = scene.actor(vec3(0, 0, -2), {}), scene.target(vec3(0, 0, 2))
    local wall =
      scene.actor(vec3(5, 0, 0), { movement = "platform", box = vec3(3, 3, 0.2), health = 50 })
    assert.is_true(one:can_see(other))
    wall:move_to(vec3(0, 0, 0), 20)
    scene.until_arrived({ wall }, 20)
    assert.is_false(one:can_see(other))
    assert.is_false(one:can_strike(other))
    assert.equal(wall, aggro.physics.raycast(vec3(0, 1, -1), vec3(0, 1, 2)).actor)
  end)

  it("closes the navmesh while it stands still, if it blocks it", function()
    scene.floor({ scene.box(-20, 0, -0.2, -1, 3, 0.2), scene.box(1, 0, -0.2, 20, 3, 0.2) })
    local door = scene.actor(
      vec3(0, 0, 0),
      { movement = "platform", box = vec3(2, 3, 0.2), blocks_nav = true }
    )
    step()
    assert.is_nil(aggro.nav.path(vec3(0, 0, -3), vec3(0, 0, 3)))
    door:move_to(vec3(2.2, 0, 0), 10)
    step(30)
    assert.is_table(aggro.nav.path(vec3(0, 0, -3), vec3(0, 0, 3)))
    door:move_to(vec3(0, 0, 0), 10)
    step(30)
    assert.is_nil(aggro.nav.path(vec3(0, 0, -3), vec3(0, 0, 3)))
  end)

  it("is the only thing that turn_to turns", function()
    assert.error_matches(function()
      scene.actor(vec3(0, 0, 0), {}):turn_to(90)
    end, "is not a platform")
  end)
end)
