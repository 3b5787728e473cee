local decks = require "spec.platforms.decks"
local scene = require "spec.scene"

local step = aggro.sim.step

local function ram(position)
  return (scene.actor(position, { movement = "platform", box = vec3(1, 2, 4) }))
end

local function blocker()
  local event = aggro.sim.events("blocked")[1]
  return event and event.actor
end

for kind, props in pairs(decks.KINDS) do
  local half, height = props.box and 0.3 or 0.4, props.box and 0.6 or 1.8

  describe("a platform that meets a " .. kind, function()
    for _, speed in ipairs({ 2, 40 }) do
      it(("pushes it up to a wall at %d m/s, and waits there"):format(speed), function()
        scene.floor({ scene.box(4, 0, -9, 4.1, 3, 9) })
        local platform, victim = ram(vec3(-1, 0, 0)), decks.rider(kind, vec3(1, 0, 0))
        platform:move_to(vec3(6, 0, 0), speed)
        step(300)
        local at = victim:position()
        assert.is_true(at.x > 3.2 and at.x < 4.03 - half, tostring(at))
        assert.near(0, at.y, 0.03)
        assert.is_true(platform:position().x + 0.5 < at.x - half + 0.03)
        assert.equal(victim, blocker())
        assert.equal("stuck", platform:move_status())
        victim:remove()
        scene.until_arrived({ platform }, 120)
      end)
    end

    it("does not press it into the floor", function()
      scene.floor()
      local platform, victim = decks.platform(vec3(0, 3, 0)), decks.rider(kind, vec3(0, 0, 0))
      platform:move_to(vec3(0, 0, 0))
      step(200)
      decks.near(vec3(0, 0, 0), victim:position(), 0.03)
      assert.near(height, platform:position().y, 0.06)
      assert.equal(victim, blocker())
      platform:move_to(vec3(0, 3, 0))
      scene.until_arrived({ platform }, 120)
    end)

    it("does not lift it into the ceiling", function()
      scene.floor({ scene.box(-9, 4, -9, 9, 4.1, 9) })
      local platform, victim = decks.platform(vec3(0, 1, 0)), decks.rider(kind, vec3(0, 1, 0))
      platform:move_to(vec3(0, 6, 0))
      step(200)
      assert.near(4 - height, victim:position().y, 0.06)
      assert.near(victim:position().y, platform:position().y + 0.25, 0.02)
      assert.equal(victim, blocker())
    end)

    it("leaves it behind at a wall that it slides under", function()
      scene.floor({ scene.box(3, 2.05, -9, 3.1, 6, 9) })
      local platform, victim = decks.platform(vec3(0, 2, 0)), decks.rider(kind, vec3(0, 2, 0))
      platform:move_to(vec3(9, 1.75, 0))
      scene.until_arrived({ platform }, 400)
      step(90)
      assert.is_true(victim:position().x < 3.7 and victim:position().y < 0.65)
    end)

    it("sweeps it aside as it swings", function()
      scene.floor()
      local door = scene.actor(vec3(1, 0, 0), { movement = "platform", box = vec3(2, 2, 0.1) })
      local victim = decks.rider(kind, vec3(1.2, 0, -0.8))
      door:turn_to(90, { pivot = vec3(0, 0, 0), speed = 120 })
      scene.until_arrived({ door }, 50)
      assert.is_true(victim:position().x < 0 or victim:position().z < -2)
    end)
  end)
end

describe("a platform", function()
  it("pushes a row of crates, but not into whoever stands at the wall", function()
    scene.floor({ scene.box(5, 0, -9, 5.1, 3, 9) })
    local platform, player = ram(vec3(-1, 0, 0)), decks.rider("character", vec3(4, 0, 0))
    for x = 1, 2 do
      scene.actor(vec3(x * 1.1, 0, 0), { movement = "body", box = vec3(1, 1, 1) })
    end
    platform:move_to(vec3(6, 0, 0))
    step(200)
    assert.equal(player, blocker())
    assert.near(1.7, platform:position().x, 0.15)
  end)

  it("pushes a walker over an edge only if it can fall", function()
    for _, can_fall in ipairs({ false, true }) do
      decks.chasm()
      local platform = ram(vec3(-10, 0, 0))
      local walker = scene.actor(vec3(-8, 0, 0), { can_fall = can_fall })
      platform:move_to(vec3(-5, 0, 0))
      step(200)
      assert.equal(can_fall, walker:position().y < -1)
      assert.equal(can_fall, platform:move_status() == "arrived")
    end
  end)

  it("is stopped by no ghost or corpse, and by nobody if it is not solid", function()
    scene.floor()
    local solid = decks.platform(vec3(0, 3, 0))
    local ghostly = decks.platform(vec3(8, 3, 0), { solid = false })
    scene.actor(vec3(1, 0, 0), { solid = false })
    local corpse, kind = scene.actor(vec3(-1, 0, 0), { health = 1 })
    kind.states.dead = {}
    corpse:hurt(1)
    decks.rider("walker", vec3(8, 0, 0))
    solid:move_to(vec3(0, 0, 0))
    ghostly:move_to(vec3(8, 0, 0))
    scene.until_arrived({ solid, ghostly }, 90)
  end)

  it("draws a rider in from under an overhang", function()
    scene.floor({ scene.box(2.05, 3, -9, 9, 3.3, 9) })
    local platform = decks.platform(vec3(0, 0.25, 0))
    local rider = decks.rider("character", vec3(1.85, 0.25, 0))
    platform:move_to(vec3(0, 3.05, 0))
    scene.until_arrived({ platform }, 120)
    assert.near(3.3, rider:position().y, 0.02)
  end)
end)
