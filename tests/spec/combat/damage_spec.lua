local scene = require "spec.scene"
local step, events = aggro.sim.step, aggro.sim.events

local function dummy(props)
  props.health, props.movement = 100, "none"
  return scene.actor(vec3(0, 0, 5), props)
end

describe("damage", function()
  before_each(function()
    scene.floor()
  end)

  it("takes every option to hurting, hurt and died, but keeps its own fields", function()
    local victim, kind = dummy({})
    function kind.on.hurting(self, event)
      self.data.element = event.element
    end
    local options = { element = "ice", amount = 99, name = "other" }
    victim:hurt(10, nil, options)
    victim:hurt(500, nil, options)
    assert.equal("ice", victim.data.element)
    assert.same({ "ice", 10 }, { events("hurt")[1].element, events("hurt")[1].amount })
    assert.equal("ice", events("died")[1].element)
    assert.same({ element = "ice", amount = 99, name = "other" }, options)
  end)

  it("is multiplied by the resistance to its kind, before hurting", function()
    local victim, kind = dummy({ resistances = { fire = 0.5, ice = 2, poison = 0 } })
    function kind.on.hurting(self, event)
      self.data.felt = event.amount
    end
    assert.same({ 5, 5 }, { victim:hurt(10, nil, { kind = "fire" }), victim.data.felt })
    assert.equal(20, victim:hurt(10, nil, { kind = "ice" }))
    assert.equal(0, victim:hurt(math.huge, nil, { kind = "poison" }))
    assert.same({ 10, 10 }, { victim:hurt(10, nil, { kind = "melee" }), victim:hurt(10) })
    aggro.physics.fire({
      from = vec3(0, 1, 0),
      direction = vec3(0, 0, 1),
      damage = 8,
      kind = "fire",
    })
    step(20)
    assert.equal(51, victim:health())
  end)

  it("ignores a mod's own data in resistances", function()
    for _, own in ipairs({ 3, "fire", { "fire" }, { fire = true }, { fire = { 1 } }, { fire = -1 } }) do
      assert.equal(10, dummy({ resistances = own }):hurt(10, nil, { kind = "fire" }))
    end
  end)

  it("is multiplied once by the factor of its zone", function()
    local zones = { head = { node = "head", damage = 3 } }
    local victim = dummy({ model = "base:models/knight.glb", zones = zones })
    local source, head = scene.target(vec3(0, 0, 0)), victim:socket("head") + vec3(0, 0.1, 0)
    local from = vec3(0, head.y, 1)
    aggro.physics.fire({ from = from, direction = head - from, damage = 5, source = source })
    step(20)
    assert.same({ "head", "head" }, { events("hit")[1].zone, events("hurt")[1].zone })
    assert.equal(85, victim:health())
    assert.equal(30, victim:hurt(10, nil, { zone = aggro.physics.raycast(from, head).zone }))
    assert.equal(10, victim:hurt(10, nil, { zone = "tail" }))
  end)
end)
