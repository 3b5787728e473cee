-- Slips of the hand that Lua itself would let pass.
local scene = require "spec.scene"

describe("a slip", function()
  it("of a dot for a colon is named, though the argument is an actor", function()
    scene.floor()
    local hunter, prey = scene.actor(vec3()), scene.target(vec3(3, 0, 0))
    for _, name in ipairs({ "move_to", "distance_to", "can_see", "hurt", "go", "send", "play" }) do
      assert.error_matches(function()
        hunter[name](prey)
      end, "actor:" .. name .. ".* with a colon, not a dot")
    end
    assert.error_matches(function()
      hunter:move_to()
    end, "not nil$")
  end)

  it("of a comma for a point is named in a vec3", function()
    assert.error_matches(function()
      return vec3(table.unpack({ 2, 5, 0, 6 }))
    end, "vec3 takes three numbers.* comma")
    assert.error_matches(function()
      return vec3().rotated(vec3(), table.unpack({ 22, 5 }))
    end, "rotated takes one number.* comma")
  end)
end)

describe("an assertion", function()
  it("with words that name no test judges its one value", function()
    assert.is_not(false, "a note")
    assert.is(1)
    for _, words in ipairs({ assert.is_not, assert.is.no, assert.are_not }) do
      assert.error_matches(function()
        words(true)
      end, "expected nil or false, got true")
    end
  end)

  it("that could only pass is refused", function()
    for _, case in ipairs({
      { "name no test", assert.are, 1, 2 },
      { "name no test", assert.is, "walk", "run" },
      { "name no test", assert.has, print },
      { "not by a colon", assert.truthy, assert, false },
      { "not by a colon", assert.is_not_nil, assert },
      { "two values to compare", assert.are_not.equal, true },
      { "two values to compare", assert.not_same, {} },
      { "must be a vec3", assert.is_not.near, vec3(), 0, 1 },
    }) do
      assert.error_matches(function()
        case[2](table.unpack(case, 3))
      end, case[1])
    end
  end)

  it("compares actors' props by what they show", function()
    scene.floor()
    local slow, fast = scene.actor(vec3(), { speed = 1 }), scene.actor(vec3(), { speed = 9 })
    assert.not_same(slow.props, fast.props)
    assert.same(slow.props, scene.actor(vec3(), { speed = 1 }).props)
  end)
end)

describe("a plan", function()
  it("keeps the parts that it starts with, and leaves their lists alone", function()
    local given = {
      boxes = { scene.box(-9, -1, -9, 9, 0, 9) },
      points = { post = vec3(1, 0, 2) },
      spawns = { { type = "base:crate", position = vec3(3, 1, 0) } },
      meshes = { { file = "base:models/chicken.glb", position = vec3(-5, 0, 0) } },
    }
    local spawns, plan = given.spawns, require("base:parts.plan").new(given)
    plan:spawn("base:crate", vec3(5, 1, 0))
    assert.same({ 1, 1, 1 }, { #spawns, #plan.level.boxes, #plan.level.meshes })
    aggro.world.load(plan.level)
    assert.same({ vec3(1, 0, 2) }, aggro.world.points("post"))
    assert.equal(2, #aggro.world.actors({ type = "base:crate" }))
  end)
end)
