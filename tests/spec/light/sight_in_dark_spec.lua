local night = require "spec.light.night"
local scene = require "spec.scene"
local step, events = aggro.sim.step, aggro.sim.events

local function watcher(position, share)
  local props = { team = "enemy", senses = { "player" }, sight_range = 20, sight_in_dark = share }
  return (scene.actor(position, props))
end

describe("sight_in_dark", function()
  it("shortens sight in the dark, for those who have it", function()
    night.load()
    local guard, owl = watcher(vec3(0, 0, 0), 0.25), watcher(vec3(1, 0, 0))
    local thief = scene.target(vec3(0, 0, 5.1))
    step(2)
    assert.same({ false, "too dark" }, { guard:can_see(thief) })
    assert.same({}, guard:visible())
    assert.same({ thief }, owl:visible())
    thief:teleport(vec3(0, 0, 4.9))
    step()
    assert.same({ thief }, guard:visible())
  end)

  it("rises with the light on the target, and not on the one who looks", function()
    night.load()
    local guard, thief = watcher(vec3(0, 0, 0), 0.25), scene.target(vec3(0, 0, 12.4))
    guard:set("light", { range = 3 })
    assert.is_false(guard:can_see(thief))
    thief:set("light", { strength = 0.5, offset = vec3(0, 0.9, 0) })
    assert.is_true(guard:can_see(thief))
    thief:teleport(vec3(0, 0, 12.6))
    assert.is_false(guard:can_see(thief))
    thief:set("light", { strength = 9 })
    thief:teleport(vec3(0, 0, 19.9))
    assert.is_true(guard:can_see(thief))
    thief:teleport(vec3(0, 0, 20.1))
    assert.same({ false, "out of range" }, { guard:can_see(thief) })
  end)

  it("sends seen and lost as the light comes and goes", function()
    night.load()
    local guard, thief = watcher(vec3(0, 0, 0), 0), scene.target(vec3(0, 0, 10))
    local lamp = scene.actor(vec3(1, 0, 10), { movement = "none" })
    step(3)
    assert.same({}, events("seen"))
    lamp:set("light", { range = 8 })
    step(3)
    lamp:set("light", false)
    step(3)
    assert.same({ { name = "seen", sender = guard, actor = thief } }, events("seen"))
    assert.same({ { name = "lost", sender = guard, actor = thief } }, events("lost"))
  end)

  it("gives a crowd the same answers as can_see", function()
    night.load({ lights = { { position = vec3(0, 2, 0), range = 14 } } })
    local guards, thieves, sightings = {}, {}, 0
    for i = 1, 300 do
      guards[i] = aggro.world.spawn(
        i == 1 and watcher(vec3(0, 0, -29), 0.2):type() or guards[1]:type(),
        vec3(i % 20 * 2 - 19, 0, math.floor(i / 20) * 2 - 15),
        { movement = "none" }
      )
    end
    for i = 1, 30 do
      thieves[i] = scene.target(vec3(i * 0.6, 0, 0):rotated(i * 50))
    end
    step(2)
    for _, guard in ipairs(guards) do
      local expected = {}
      for _, thief in ipairs(thieves) do
        expected[#expected + 1] = guard:can_see(thief) and thief or nil
      end
      assert.equal(#expected, #guard:visible())
      sightings = sightings + #expected
    end
    assert.is_true(sightings > 500 and sightings < 4000)
  end)
end)
