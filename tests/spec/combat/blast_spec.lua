local blast = require "combat.blast"
local scene = require "spec.scene"

local BOMB = { radius = 5, damage = 50 }

describe("a blast", function()
  it("fades with the distance to a body, and pushes it away", function()
    scene.floor()
    local near = scene.actor(vec3(1.4, 0, 0), { health = 100 })
    local far, beyond = scene.target(vec3(0, 0, 4.4)), scene.target(vec3(-5.5, 0, 0))
    local caught = blast.at(vec3(0, 0.9, 0), { radius = 5, damage = 50, knockback = 10 })
    assert.same({ near, far }, caught)
    assert.near(60, near:health(), 0.01)
    assert.near(90, far:health(), 0.01)
    assert.equal(100, beyond:health())
    assert.equal("blast", aggro.sim.events("hurt")[1].kind)
    aggro.sim.step(10)
    assert.is_true(near:position().x > 2)
  end)

  it("is stopped by a wall, but not by the floor that it is on, or by other victims", function()
    scene.floor({ scene.box(-3, 0, 1, 3, 3, 1.01) })
    scene.target(vec3(0, 0, 2))
    local first, second = scene.target(vec3(0, 0, -1)), scene.target(vec3(0, 0, -3))
    assert.same({ first, second }, blast.at(vec3(0, 0, 0), BOMB))
    assert.same({ first, second }, blast.at(vec3(0, 1, 1), BOMB))
  end)

  it("catches a head above low cover", function()
    scene.floor({ scene.box(-3, 0, 1, 3, 1.1, 1.2) })
    local tall = scene.target(vec3(0, 0, 2))
    scene.actor(vec3(1, 0, 2), { health = 100, height = 0.9, movement = "none" })
    assert.same({ tall }, blast.at(vec3(0, 1, -1), BOMB))
  end)

  it("is stopped by a crate that it destroys, but not by the barrel that it comes from", function()
    scene.floor()
    local box = { movement = "none", box = vec3(1, 3, 1), health = 1 }
    local barrel, crate = scene.actor(vec3(0, 0, 0), box), scene.actor(vec3(0, 0, 1.5), box)
    local sheltered, open = scene.target(vec3(0, 0, 3)), scene.target(vec3(3, 0, 0))
    assert.same({ crate, open }, blast.at(barrel, { radius = 5, damage = 50, source = barrel }))
    assert.same({ false, 100 }, { crate:alive(), sheltered:health() })
  end)

  it("spares its source, and its source's team if asked", function()
    scene.floor()
    local source, ally = scene.target(vec3(0, 0, 0)), scene.target(vec3(0, 0, 2))
    assert.same({ ally }, blast.at(source, { radius = 5, source = source }))
    assert.same({}, blast.at(source, { radius = 5, source = source, spares_allies = true }))
    assert.same(
      { source, ally },
      blast.at(source, { radius = 5, source = source, hurts_source = true })
    )
  end)
end)
