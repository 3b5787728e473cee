local decks = require "spec.platforms.decks"
local scene = require "spec.scene"

local step = aggro.sim.step

-- A terrace 3 m up, whose edge is at x = 0.
local function terrace(...)
  scene.floor({ scene.box(-10, 0, -10, 0, 3, 10), ... })
end

local function faller(position)
  return scene.actor(position, { can_fall = true, health = 10 })
end

describe("a walker that can fall", function()
  it("is pushed off a ledge, lands with its speed, and walks on", function()
    terrace()
    local walker = faller(vec3(-1, 3, 0))
    step()
    walker:push(vec3(8, 0, 0))
    step(30)
    assert.is_false(walker:grounded())
    step(60)
    local landings = aggro.sim.events("landed")
    assert.equal(1, #landings)
    assert.near(math.sqrt(2 * 9.81 * 3), landings[1].speed, 0.3)
    walker:move_to(vec3(10, 0, 10))
    scene.until_arrived({ walker }, 600)
  end)

  it("goes no further than a push takes it, and does not walk off", function()
    terrace()
    local walker = faller(vec3(-1, 3, 0))
    walker:push(vec3(5.5, 0, 0))
    step(60)
    assert.near(-0.27, walker:position().x, 0.1)
    walker:move(vec3(1, 0, 0))
    step(60)
    assert.equal(3, walker:position().y)
    walker:move_to(vec3(-8, 3, 5))
    scene.until_arrived({ walker }, 400)
  end)

  for name, barrier in pairs({
    wall = scene.box(-0.05, 3, -10, 0, 6, 10),
    railing = scene.box(-0.05, 3.95, -10, 0, 4, 10),
    parapet = scene.box(-0.2, 3, -10, 0, 3.7, 10),
  }) do
    it("is held by a " .. name, function()
      for _, speed in ipairs({ 8, 40, 200 }) do
        terrace(barrier)
        local walker = faller(vec3(-1.5, 3, 0))
        walker:push(vec3(speed, 0, speed / 50))
        step(90)
        assert.near(3, walker:position().y, 0.01)
        assert.is_true(walker:position().x < -0.4)
      end
    end)
  end

  it("is held by a fixed actor, and is thrown over a railing", function()
    terrace(scene.box(-0.05, 3.95, 2, 0, 4, 10))
    scene.actor(vec3(-0.05, 3, -5), { movement = "none", box = vec3(0.05, 1, 4) })
    local held, thrown = faller(vec3(-2, 3, -5)), faller(vec3(-2, 3, 5))
    held:push(vec3(60, 0, 0))
    thrown:push(vec3(4, 6, 0))
    step(120)
    assert.near(3, held:position().y, 0.01)
    assert.near(0, thrown:position().y, 0.01)
  end)

  it("gets down from a ledge that is too narrow for its navmesh", function()
    terrace(scene.box(0, 0, -10, 0.6, 1.5, 10))
    local walker = faller(vec3(0.45, 2.5, 0))
    step(60)
    assert.near(1.5, walker:position().y, 0.01)
    walker:move_to(vec3(8, 0, 0))
    scene.until_arrived({ walker }, 400)
  end)

  it("falls out of the level over a void, and dies", function()
    decks.chasm()
    local walker = faller(vec3(-7, 0, 0))
    walker:push(vec3(8, 0, 0))
    step(500)
    assert.equal(1, #aggro.sim.events("fell_out"))
    assert.is_false(walker:alive())
  end)

  it("takes any other value of the prop for the mod's own", function()
    terrace()
    local walker = scene.actor(vec3(-1, 3, 0), { can_fall = "never" })
    walker:push(vec3(20, 0, 0))
    step(60)
    assert.equal(3, walker:position().y)
  end)
end)

describe("a walker that is spawned over a void", function()
  it("falls if it has health, and stays if it is only a marker", function()
    decks.chasm()
    local creature, marker = decks.rider("walker", vec3(0, 0, 0)), scene.actor(vec3(0, 0, 3), {})
    step(60)
    assert.is_true(creature:position().y < -4)
    assert.equal(0, marker:position().y)
  end)
end)
