local inventory = require "base:pieces.inventory"
local rig = require "spec.pieces.rig"

local step, world = aggro.sim.step, aggro.world

describe("each piece, given only a target and an event", function()
  for _, name in ipairs({
    "trigger",
    "switch",
    "button",
    "pickup",
    "checkpoint",
    "spawner",
    "teleporter",
  }) do
    it("as a " .. name .. " fires once when the player walks into it", function()
      local player, ear = rig.start()
      rig.piece(name, { event = "open", box = name == "trigger" and vec3(2, 2, 2) or nil })
      rig.put(player, vec3(0, 0, -3))
      assert.equal("", rig.heard(ear))
      aggro.sim.input({ forward = 1 })
      step(70)
      aggro.sim.input({ forward = 0 })
      assert.equal("open", rig.heard(ear))
      assert.equal(player, ear.data.activator)
    end)
  end
end)

describe("wiring", function()
  it("tells all who share a name, Blender's copies too, and each only once", function()
    local _, ear = rig.start()
    local twin, copy, other = rig.listener("ear"), rig.listener("ear.001"), rig.listener("earl")
    rig.send(rig.piece("trigger", { target = "ear, ear.001" }), "use")
    assert.same({ "use", "use", "use", "" }, {
      rig.heard(ear),
      rig.heard(twin),
      rig.heard(copy),
      rig.heard(other),
    })
    assert.same({ copy }, world.named("ear.001"))
  end)

  it("follows an actor that is renamed or removed", function()
    local _, ear = rig.start()
    local twin = rig.listener("ear")
    ear:set("name", "eye")
    assert.same({ twin }, world.named("ear"))
    assert.same({ ear }, world.named("eye"))
    twin:remove()
    assert.same({}, world.named("ear"))
  end)

  it("delivers a delayed event after its sender has gone", function()
    local player, ear = rig.start()
    local pickup = rig.piece("pickup", { delay = 0.5 })
    rig.put(player)
    assert.is_false(pickup:exists())
    assert.equal("", rig.heard(ear))
    step(30)
    assert.equal("use", rig.heard(ear))
  end)

  it("removes what `removes` names, itself included", function()
    local _, ear = rig.start()
    local trigger = rig.piece("trigger", { name = "me", removes = { "me", "ear" } })
    rig.send(trigger, "use")
    assert.same({ false, false }, { trigger:exists(), ear:exists() })
  end)
end)

describe("an inventory", function()
  it("gives up all that is asked for, or nothing", function()
    local player = rig.start()
    inventory.give(player, "coin", 3)
    assert.is_false(inventory.take(player, "coin", 4))
    assert.is_true(inventory.has(player, "coin", 3))
    assert.is_true(inventory.take(player, "coin", 3))
    assert.same({}, player.data.inventory)
    assert.is_false(inventory.has(nil, "coin"))
  end)

  it("refuses a negative count", function()
    local _, problem = pcall(inventory.give, rig.start(), "coin", -1)
    assert.truthy(problem:find("0 or more, not -1", 1, true))
  end)
end)
