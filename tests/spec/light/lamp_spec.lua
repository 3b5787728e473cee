local night = require "spec.light.night"
local scene = require "spec.scene"
local world, step, events = aggro.world, aggro.sim.step, aggro.sim.events

local NEAR = vec3(2, 1, 0)

describe("a lamp", function()
  local hand

  local function tell(lamp, event)
    hand:send(lamp, event, { activator = hand })
    step(2)
  end

  before_each(function()
    night.load()
    hand = scene.actor(vec3(0, 0, -5), { movement = "none" })
  end)

  it("is lit from the start, and is switched by on, off and use", function()
    local lamp = world.spawn("base:lamp", vec3(0, 0, 0))
    local lit = world.light_at(NEAR)
    assert.is_true(lit > 0.5)
    for i, turn in ipairs({ "on", "off", "off", "on", "use", "use" }) do
      tell(lamp, turn)
      local on = i == 1 or i == 4 or i == 6
      assert.equal(on and lit or 0, world.light_at(NEAR))
      assert.equal(on and "lit" or "out", lamp:state())
    end
  end)

  it("keeps a light of its own, from a table or an editor's flat props", function()
    for _, props in ipairs({ { light = { range = 3 } }, { range = 3, lit = 0 } }) do
      local lamp = world.spawn("base:lamp", vec3(0, 0, 0), props)
      tell(lamp, "off")
      assert.equal(0, world.light_at(NEAR))
      tell(lamp, "on")
      assert.is_true(world.light_at(NEAR) > 0)
      assert.equal(0, world.light_at(vec3(3.1, 1.65, 0)))
      lamp:remove()
    end
  end)

  it("is shot out for good, and those nearby are told", function()
    local lamp = world.spawn("base:lamp", vec3(0, 0, 0))
    local told = {}
    local _, kind = scene.actor(vec3(5, 0, 0), { movement = "none" })
    function kind.on.lamp_out(_, event)
      told[#told + 1] = { event.lamp, event.broken, event.activator }
    end
    aggro.physics.fire({
      from = vec3(0, 1.65, -3),
      direction = vec3(0, 0, 1),
      damage = 5,
      source = hand,
    })
    step(15)
    tell(lamp, "on")
    assert.equal(0, world.light_at(NEAR))
    assert.same({ { lamp, true, hand } }, told)
  end)

  it("passes each change on to its target", function()
    local lamp = world.spawn("base:lamp", vec3(0, 0, 0), { target = "far" })
    local far = world.spawn("base:light", vec3(20, 2, 0), { name = "far", lit = false })
    step()
    assert.same({}, events("lamp_out"))
    tell(lamp, "off")
    assert.equal("lit", far:state())
    assert.is_true(world.light_at(vec3(20, 1, 0)) > 0.8)
  end)

  it("lights its own room when it is hung near the ceiling, as any fixed carrier does", function()
    for _, height in ipairs({ 2, 2.9, 3 }) do
      night.load({ scene.box(-9, 3, -9, 9, 3.2, 9) })
      local lamp = world.spawn("base:lamp", vec3(0, height, 0))
      assert.is_true(world.light_at(NEAR) > 0.4)
      assert.equal(0, world.light_at(vec3(2, 4, 0)))
      lamp:remove()
      scene.actor(vec3(0, height, 0), { movement = "none", light = {} })
      assert.is_true(world.light_at(NEAR) > 0.4)
    end
  end)

  it("shines from above a table that it stands under", function()
    night.load({ scene.box(-1, 1, -1, 1, 1.1, 1) })
    world.spawn("base:lamp", vec3(0, 0, 0))
    assert.is_true(world.light_at(vec3(0.5, 1.5, 0)) > 0.5)
  end)
end)
