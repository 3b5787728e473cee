local scene = require "spec.scene"
local step, raycast = aggro.sim.step, aggro.physics.raycast

local function knight(props, position)
  props.model, props.health = "base:models/knight.glb", 100
  props.movement = props.movement or "none"
  return (scene.actor(position or vec3(0, 0, 0), props))
end

-- A ray through that place, from the front.
local function through(place, options)
  return raycast(place + vec3(0, 0, 5), place - vec3(0, 0, 5), options)
end

local function zone_at(place)
  local hit = through(place)
  return hit and hit.zone
end

local FACE, BETWEEN_LEGS = vec3(0, 1.6, 0), vec3(0, 0.25, 0)

describe("hit zones", function()
  before_each(function()
    scene.floor()
  end)

  it("let a ray pass between the legs, which a capsule stops", function()
    local actor = knight({})
    assert.equal(actor, through(BETWEEN_LEGS).actor)
    assert.is_nil(through(BETWEEN_LEGS).zone)
    actor:set("zones", true)
    assert.is_nil(through(BETWEEN_LEGS))
    assert.equal(actor, through(BETWEEN_LEGS, { radius = 0.2 }).actor)
    actor:set("zones", false)
    assert.equal(actor, through(BETWEEN_LEGS).actor)
  end)

  it("name a humanoid's parts, outside its capsule too", function()
    local actor = knight({ zones = true, radius = 0.1, height = 0.5 })
    assert.equal("head", zone_at(FACE))
    assert.equal("body", zone_at(vec3(0, 1.15, 0)))
    for _, side in ipairs({ "left", "right" }) do
      assert.equal(side .. "_leg", zone_at(actor:socket("shin_" .. side)))
      assert.equal(side .. "_arm", zone_at(actor:socket("forearm_" .. side)))
    end
    local hit = through(FACE)
    assert.near(5 - hit.position.z, hit.distance, 1e-4)
    assert.is_true(hit.position.z > 0.05 and hit.position.z < 0.3 and hit.normal.z > 0.5)
  end)

  it("follow the pose, the scale and a walk", function()
    local actor = knight({ zones = true, scale = 2, movement = "walk", speed = 4 })
    assert.equal("head", zone_at(FACE * 2))
    actor:move_to(vec3(12, 0, 0))
    scene.until_arrived({ actor }, 600)
    local standing = actor:position() + FACE * 2
    assert.equal("head", zone_at(standing))
    assert.is_nil(through(FACE * 2))
    actor:play("death", { loop = false })
    step(70)
    assert.is_nil(through(standing))
    local head = actor:socket("head")
    assert.equal(actor, raycast(head + vec3(0, 3, 0), head).actor)
  end)

  it("take names from a table, each for a node and all below it", function()
    local actor = knight({
      zones = {
        sword_arm = { node = "arm_right", damage = 0.5 },
        gauntlet = { node = "forearm_right" },
        shins = { node = { "left_lower_leg", "right_lower_leg" } },
        head = { damage = 2 },
      },
    })
    assert.equal("sword_arm", zone_at(actor:socket("arm_right") + vec3(-0.05, -0.05, 0)))
    assert.equal("gauntlet", zone_at(actor:socket("hand_right")))
    assert.equal("shins", zone_at(actor:socket("foot_left")))
    assert.equal("shins", zone_at(actor:socket("foot_right")))
    assert.equal("head", zone_at(FACE))
  end)

  it("give the nearest of several actors and walls", function()
    scene.floor({ scene.box(-1, 0, -3.5, 1, 3, -3) })
    local near, far = knight({ zones = true }), knight({}, vec3(0, 0, -2))
    assert.equal(near, through(FACE).actor)
    assert.equal(far, through(BETWEEN_LEGS).actor)
    assert.equal(far, raycast(FACE - vec3(0, 0, 2.9), FACE).actor)
    assert.equal(far, through(FACE, { ignore = near }).actor)
    far:remove()
    assert.near(-3, through(BETWEEN_LEGS).position.z, 1e-4)
    assert.is_nil(raycast(FACE - vec3(0, 0, 5), FACE).actor)
    near:remove()
    assert.is_nil(through(FACE).actor)
  end)

  it("stand in for the capsule of an actor that has none, while it is limp", function()
    local actor = knight({ movement = "walk" })
    actor:ragdoll(true)
    step(180)
    actor:set("tint", "#f00")
    local head, above = actor:socket("head"), actor:position() + vec3(0, 1.4, 0)
    assert.is_nil(through(above))
    local hit = raycast(head + vec3(0, 3, 0), head)
    assert.equal(actor, hit.actor)
    assert.is_nil(hit.zone)
    actor:ragdoll(false)
    assert.equal(actor, through(actor:position() + vec3(0, 1.4, 0)).actor)
  end)

  it("draw a homing shot to the body, wherever that lies", function()
    local actor = knight({ zones = true })
    actor:play("death", { loop = false })
    step(70)
    local from, direction = vec3(6, 1, 0), vec3(-1, 0, 0)
    aggro.physics.fire({
      from = from,
      direction = direction,
      speed = 6,
      damage = 10,
      homing = actor,
    })
    step(120)
    assert.equal(90, actor:health())
  end)

  it("fit a model that never moves", function()
    scene.actor(vec3(0, 0, 0), { model = "base:models/crate.glb", movement = "none", zones = true })
    assert.equal("body", zone_at(vec3(0, 0.3, 0)))
    assert.is_nil(through(FACE))
  end)

  it("name a mistake in the table", function()
    for zones, message in pairs({
      [{ head = { node = "haed" } }] = 'no node "haed" (did you mean "head"?)',
      [{ head = { node = "head", damge = 2 } }] = 'did you mean "damage"',
      [{ head = { node = "head", damage = -1 } }] = '"damage" must be',
      [{ head = { damage = 2 }, tail = { damage = 2 } }] = 'the zone "tail" needs a "node"',
      [{ head = { damage = 2 }, body = 1 }] = '"body" must be a zone',
    }) do
      assert.error_matches(function()
        knight({ zones = zones })
      end, message, 1, true)
    end
  end)

  it("leave alone a prop of that name that is the mod's own", function()
    for _, zones in ipairs({
      3,
      "north",
      {},
      { "north", "south" },
      { gate = vec3(1, 0, 2) },
      { lava = { damage = 5 } },
      { yard = { node = "well", radius = 4 } },
    }) do
      local actor = knight({ zones = zones })
      assert.equal(actor, through(BETWEEN_LEGS).actor)
      actor:remove()
    end
  end)
end)
