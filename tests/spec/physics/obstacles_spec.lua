-- Blows, shots and sight stop at whatever is solid.
local scene = require "spec.scene"
local step, raycast = aggro.sim.step, aggro.physics.raycast

local DOOR = vec3(2, 3, 0.2)
local OBSTACLES = {
  ["a door"] = { movement = "none", box = DOOR, blocks_nav = true },
  ["a door that can be broken"] = { movement = "none", box = DOOR, health = 50, team = "enemy" },
  ["a door that slides"] = { movement = "fly", box = DOOR },
  ["a pillar"] = { movement = "none", radius = 0.3, height = 3 },
  ["a statue that can be broken"] = { movement = "none", radius = 0.3, height = 3, health = 50 },
  ["a large crate"] = { movement = "body", box = vec3(2, 2, 0.5) },
}

local function pair(bearing, props)
  local offset = vec3(0, 0, 0.9):rotated(bearing or 0)
  return scene.actor(-offset, props or { team = "enemy", health = 10 }), scene.target(offset)
end

for name, props in pairs(OBSTACLES) do
  it(name .. " stops blows and sight, from either side and at any angle", function()
    for bearing = 0, 330, 37 do
      scene.floor()
      local a, b = pair(bearing)
      local obstacle = scene.actor(vec3(0, 0, 0), props)
      obstacle:set("yaw", bearing)
      assert.same({ false, "blocked" }, { a:can_strike(b) })
      assert.same({ false, false, false }, { b:can_strike(a), a:can_see(b), (b:can_see(a)) })
      assert.is_true(a:can_strike(obstacle) and a:can_see(obstacle))
      assert.equal(obstacle, raycast(a:eye(), b:eye(), { actors = "obstacles" }).actor)
      obstacle:remove()
      assert.is_true(a:can_strike(b) and a:can_see(b))
    end
  end)
end

it("a door that is not solid stops neither, and glass stops only blows", function()
  scene.floor()
  local a, b = pair()
  local door = scene.actor(vec3(0, 0, 0), OBSTACLES["a door"])
  door:set("solid", false)
  assert.same({ true, true }, { a:can_strike(b), a:can_see(b) })
  door:set("solid", nil)
  door:set("blocks_sight", false)
  assert.same({ false, true }, { a:can_strike(b), a:can_see(b) })
end)

it("creatures are no obstacle, even those that stay put", function()
  scene.floor()
  local a, b = pair()
  scene.actor(vec3(0, 0, 0), { team = "enemy", health = 10, movement = "none", height = 3 })
  scene.actor(vec3(0, 0, 0), { health = 10, height = 3 })
  assert.same({ true, true }, { a:can_strike(b), a:can_see(b) })
  assert.is_nil(raycast(a:eye(), b:eye(), { actors = "obstacles" }))
end)

it("a blow has a reach, stops at a floor, and can be aimed at a point", function()
  scene.floor({ scene.box(-5, 2, -5, 5, 2.1, 5), scene.box(2, 0, -5, 2.05, 2, 5) })
  local a, b = pair()
  assert.same({ true }, { a:can_strike(b, 1.81) })
  assert.same({ false, "out of range" }, { a:can_strike(b, 1.79) })
  b:teleport(vec3(0, 2.1, 0))
  assert.same({ false, false }, { a:can_strike(b), (b:can_strike(a)) })
  assert.is_true(a:can_strike(vec3(1, 0, 0)) and a:can_strike(vec3(2, 1, 0)))
  assert.is_false(a:can_strike(vec3(2.2, 1, 0)))
  assert.error_matches(function()
    a:can_strike(b, -1)
  end, "can_strike: argument #2 .* must be .*, not %-1")
end)

it("a giant whose head is through a ceiling does not strike the floor above", function()
  scene.floor({ scene.box(-5, 2.9, -5, 5, 3, 5) })
  local giant = scene.actor(vec3(0, 0, 0), { movement = "none", height = 5 })
  local player = scene.target(vec3(0, 3, 1))
  assert.same({ false, false }, { giant:can_strike(player), (player:can_strike(giant)) })
end)

it("a short one reaches over the edge of a table, and can be reached from it", function()
  scene.floor({ scene.box(-1, 0, -1, 1, 0.8, 1) })
  local wolf = scene.actor(vec3(0, 0, -1.4), { height = 0.9 })
  local player = scene.target(vec3(0, 0.8, 0))
  assert.same({ true, true }, { wolf:can_strike(player), player:can_strike(wolf) })
end)

it("an eye that pokes through a wall neither sees nor is seen there", function()
  scene.floor({ scene.box(-5, 0, 0, 5, 9, 0.05) })
  local props = { model = "models/robot.glb", eye = "eye", scale = 3, height = 5, radius = 0.4 }
  local giant, player = scene.actor(vec3(0, 0, -0.45), props), scene.target(vec3(0, 0, 5))
  assert.is_true(giant:eye().z > 0.05)
  assert.same({ false, false }, { giant:can_see(player), (player:can_see(giant)) })
end)

describe("a shot", function()
  local function damage(source, from)
    local victim = scene.target(vec3(0, 0, 5))
    aggro.physics.fire({ from = from, direction = vec3(0, 0, 1), damage = 1, source = source })
    step(20)
    return 100 - victim:health()
  end

  it("is stopped by the wall or door that its barrel is through", function()
    for _, movement in ipairs({ "walk", "fly", "none" }) do
      scene.floor({ scene.box(-5, 0, 0, 5, 3, 0.05) })
      local gunner = scene.actor(vec3(0, 0, -0.5), { movement = movement })
      assert.equal(0, damage(gunner, vec3(0, 1.2, 1)))
      assert.near(vec3(0, 1.2, 0), aggro.sim.events("hit")[1].position, 0.001)

      scene.floor()
      local door = scene.actor(vec3(0, 0, 0), OBSTACLES["a door"])
      gunner = scene.actor(vec3(0, 0, -0.6), { movement = movement })
      assert.equal(0, damage(gunner, vec3(0, 1.2, 1)))
      assert.equal(door, aggro.sim.events("hit")[1].actor)
    end
  end)

  it("leaves a trap that is set into a wall, and a place far from its source", function()
    scene.floor({ scene.box(-5, 0, -1, 5, 3, 0) })
    assert.equal(1, damage(scene.actor(vec3(0, 0, -0.5), { movement = "none" }), vec3(0, 1, 0.1)))
    scene.floor({ scene.box(-5, 0, -1, 5, 3, 0) })
    assert.equal(1, damage(scene.actor(vec3(0, 0, -6), {}), vec3(0, 1, 1)))
  end)
end)
