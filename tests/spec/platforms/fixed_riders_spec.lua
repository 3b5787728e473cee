local decks = require "spec.platforms.decks"
local scene = require "spec.scene"

local step, world = aggro.sim.step, aggro.world

describe("a fixed actor", function()
  before_each(decks.chasm)

  it("rides the deck that it stands on, beside another", function()
    local platform = decks.platform(vec3(0, 0, 0))
    local one, other = scene.target(vec3(1, 0, 0)), scene.target(vec3(1, 0, 0.7))
    for _, goal in ipairs({ vec3(0, 3, 4), vec3(2, -3, 0) }) do
      platform:move_to(goal)
      scene.until_arrived({ platform }, 300)
      decks.near(goal + vec3(1, 0.25, 0), one:position(), 0.01)
      decks.near(goal + vec3(1, 0.25, 0.7), other:position(), 0.01)
    end
  end)

  it("is left behind if it is a box or unseen, or the deck only passes it", function()
    local platform = decks.platform(vec3(0, 0, 0))
    local left = {
      (scene.actor(vec3(1, 0, 0), { movement = "none", box = vec3(1, 1, 1) })),
      (scene.actor(vec3(-1, 0, 0), { movement = "none", solid = false, tint = "#00000000" })),
      scene.target(vec3(0, 0, 5)),
    }
    platform:move_to(vec3(0, -0.25, 12))
    scene.until_arrived({ platform }, 400)
    for _, actor in ipairs(left) do
      assert.equal(actor:home(), actor:position())
    end
  end)

  it("stays on a floor that a deck slides along under", function()
    local platform, turret = decks.platform(vec3(10, 0, 0)), scene.target(vec3(10, 0, 0))
    platform:move_to(vec3(10, -0.25, 5))
    step(60)
    assert.equal(turret:home(), turret:position())
  end)
end)

describe("a rider's velocity", function()
  before_each(function()
    scene.floor()
  end)

  it("includes its deck's or its parent's", function()
    local platform = decks.platform(vec3(0, 1, 0))
    local walker, child = decks.rider("walker", vec3(0, 1, 0)), scene.target(vec3(0, 3, 0))
    child:set_parent(walker)
    platform:move(vec3(1, 0, 0))
    step(30)
    for _, rider in ipairs({ walker, child }) do
      decks.near(vec3(2, 0, 0), rider:velocity(), 0.01)
      decks.near(vec3(), rider:own_velocity(), 0.01)
    end
  end)

  it("is allowed for by a robot", function()
    local platform = decks.platform(vec3(-3, 0.25, 0), { box = vec3(1, 0.25, 1), speed = 1.5 })
    local player = world.spawn("player", vec3(-3, 0.25, 0))
    world.spawn("robot", vec3(0, 0, 3.8))
    for _, x in ipairs({ 3, -3 }) do
      platform:move_to(vec3(x, 0, 0))
      step(240)
    end
    assert.is_true(player:health() <= 95, tostring(player:health()))
  end)
end)
